"""What a column's heading or a TOML key means, however it is spelt."""

import re
from typing import NamedTuple

from encounter.commands import Add
from encounter.rulebook import Rules
from encounter.wording.spelling import fold, keyword

_SYNONYMS = {
    "name": "character, character name, combatant, npc, creature",
    "side": "team, faction",
    "count": "qty, quantity, copies, how many",
    "from": "template, based on",
    "ref": "reflex, reflexes",
    "dex": "dexterity",
    "body": "bod",
    "spd": "speed",
    "will": "willpower",
    "hp": "hit points, health, health points, current hp",
    "sta": "stamina",
    "max-hp": "hp max, full hp, max hit points, max health",
    "max-sta": "sta max, max stamina",
    "rec": "recovery",
    "rate": "rof",
    "armour": "armor, sp, stopping power",
    "resists": "resistances",
    "ammo": "ammunition",
    "weapons": "weapon",
    "hands": "in hand, wielding",
    "dodge": "dodge/escape",
    "brawling": "brawl",
}
_LIMBS = ("arm", "leg")


class Heading(NamedTuple):
    """`key` is an option of `add`. `part` is a skill's name, or the locations of some armour."""

    key: str
    part: tuple[str, ...] = ()


NAME = Heading("name")


def _squashed(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def body_parts(rules: Rules) -> dict[str, tuple[str, ...]]:
    """Each location, and `arms` and `legs` for both at once."""
    parts: dict[str, tuple[str, ...]] = {name: (name,) for name in rules.locations}
    for limb in _LIMBS:
        if both := tuple(name for name in rules.locations if name.endswith(f"-{limb}")):
            parts[f"{limb}s"] = both
    return parts


class Headings:
    """The headings that these rules give a meaning to."""

    def __init__(self, rules: Rules) -> None:
        known = {skill: Heading("skills", (skill,)) for skill in rules.skills}
        for part, locations in body_parts(rules).items():
            for word in ("", "armour", "armor", "sp"):
                known[word + part] = known[part + word] = Heading("armour", locations)
        known |= {key: Heading(key) for key in Add.keys}
        for key, synonyms in _SYNONYMS.items():
            known = dict.fromkeys(synonyms.split(", "), known[key]) | known
        self._words = set(known)
        self._known = {_squashed(text): heading for text, heading in known.items()}

    def meaning(self, text: str) -> Heading | None:
        """`Hit Points`, `Armor (head)`, `Weapon 2`, `Ref (1-10)`, `Реа`."""
        text = fold(" ".join(text[:100].split())).strip(' .:*"“”„«»')
        bare = re.sub(r" ?\(.*\)$|(?<=weapon) ?[0-9]+$", "", text)
        part = re.sub(r"^\w+\W+|\)$", "", text)
        pair = keyword(re.split(r"\W", text)[0], self._words) + keyword(part, self._words)
        spellings = (keyword(text, self._words), pair, keyword(bare, self._words))
        return next(filter(None, (self._known.get(_squashed(one)) for one in spellings)), None)
