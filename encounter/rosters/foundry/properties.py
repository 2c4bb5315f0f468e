"""What a blow does besides its dice. Foundry has a switch for some, and only a name for others."""

import re

from encounter.rosters.foundry.contents import Contents, Options, Topic
from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.vocabulary import NOTHING, condition_named, dice_of, status_of
from encounter.wording.language import _

ALWAYS = 100  # in a hundred
_ABLATING = "1d6+1/2"  # 1, 2, 2, 3, 3 or 4, as Foundry's own roll gives
# A switch's name or an effect's, as a key. Where two set one option, the later here wins.
_PLAIN: dict[str, Options] = {
    "armorpiercing": {"penetration": 1},
    "improvedarmorpiercing": {"penetration": 2},
    "ablating": {"wear": _ABLATING},
    "crushingforce": {"crushing": True},
    "meteorite": {"made_of": "meteorite"},
    "ismeteorite": {"made_of": "meteorite"},
    "silvertrait": {"made_of": "silver"},
    "nonlethal": {"nonlethal": True},
    "isnonlethal": {"nonlethal": True},
    "longreach": {"reach": True},
    "slowreload": {"reload": 1},
    "torso": {"location": "torso"},
    "alllocation": {"location": "all"},
    "alllocations": {"location": "all"},
    "damagetoalllocations": {"location": "all"},
    "alltargets": {"targets": "any"},
}
_BYPASSES = ("bypassesWornArmor", "bypassesNaturalArmor")
_NOT_SWITCHES = ("effects", "defenseMultiplierCap", "silverDamage", "stun", "oilEffect", *_BYPASSES)
# Older exports keep these on the item itself, and not among its `damageProperties`.
_OLD_SWITCHES = ("armorPiercing", "improvedArmorPiercing", "ablating", "crushingForce")
_WITH_NUMBER = re.compile(r"(silver|ablation|stun|dc):? ?\(?([-+]?[0-9][-+0-9d/]*)(?: sp)?\)?")
_QUALIFIED_DC = re.compile(r"dc:? ?([0-9]{1,3}) ?[/(]")


def properties_of(item: Node, found: Contents, runes: list[Node] | None = None) -> Options:
    """What has no key here is kept as a note, by its name."""
    system, ticked = item.system, item.system["damageProperties"]
    switches = [key for key, value in ticked.entries() if value and key not in _NOT_SWITCHES]
    switches += [key for key in _OLD_SWITCHES if system[key]]
    effects = [*ticked["effects"].members(), *system["effects"].members()]
    added = [effect for rune in runes or () for effect in rune.system["effects"].members()]
    keys = {*map(str.lower, switches), *(effect["name"].key for effect in effects)}
    options = {k: v for key, plain in _PLAIN.items() if key in keys for k, v in plain.items()}
    topic = Topic.WEAPON if item["type"].word == "weapon" else Topic.MAGIC
    for name in switches:
        if name == "variableDamage" and system["staminaIsVar"]:
            found.note(item.name, _("Its damage varies."))
        elif name.lower() not in _PLAIN:
            found.note(f"{item.name} ({name})", "", topic)
    chances = _chances(effects, item, options, found)
    for condition, chance in _chances(added, item, options, found).items():
        chances[condition] = min(chances.get(condition, 0) + chance, ALWAYS)
    if chances:
        options["inflicts"] = chances
    if ticked["silverDamage"] and not _read_number("silver", ticked["silverDamage"], options):
        found.omit(Topic.UNREADABLE, f"{item.name} ({ticked['silverDamage'].text})")
    if ticked["stun"]:
        options["stun"] = found.number(ticked["stun"], item.name)
    if ticked["oilEffect"]:
        found.note(f"{item.name} (oilEffect {ticked['oilEffect'].text})", "", Topic.WEAPON)
    worn, natural = (bool(ticked[key]) for key in _BYPASSES)
    if worn or natural:
        options["bypass" if natural else "bypass_worn"] = True
    if natural and not worn:
        found.omit(topic, f"{item.name} (bypassesNaturalArmor)")
    return options


def _chances(effects: list[Node], item: Node, options: Options, found: Contents) -> dict[str, int]:
    """The conditions that it inflicts. An effect that is a property goes into `options`."""
    chances: dict[str, int] = {}
    for effect in effects:
        name, chance = effect["name"], effect["percentage"].number
        numbered = _WITH_NUMBER.fullmatch(name.word)
        if numbered and _read_number(numbered[1], Node(numbered[2]), options):
            continue
        if qualified := _QUALIFIED_DC.match(name.word):  # the rest of it is still noted
            options.setdefault("difficulty", int(qualified[1]))
        condition = status_of(effect["statusEffect"]) or condition_named(name)
        if condition == "stunned" and not chance:  # a save, where a chance would stun outright
            options.setdefault("stun", 0)
        elif condition:
            chances.setdefault(condition, min(chance, ALWAYS) if chance > 0 else ALWAYS)
        if name.key not in (*NOTHING, *_PLAIN, item["name"].key) and not condition_named(name):
            label = f"{name.text} {chance}%" if chance and not condition else name.text
            found.note(f"{item.name} ({label})", "", Topic.ABILITY)
    return chances


def _read_number(word: str, number: Node, options: Options) -> bool:
    """`Silver (3d6)`, `Ablation (2 SP)`, `Stun (-2)` and `DC: 16`. Could it be read?"""
    if word in ("stun", "dc"):
        if not number.is_unreadable:
            options["stun" if word == "stun" else "difficulty"] = number.number
        return not number.is_unreadable
    roll = dice_of(number.text)
    if roll and word == "silver":
        options |= {"made_of": "silver", "bane": {"non-silver": roll.text}}
    elif roll:
        options["wear"] = roll.text
    return roll is not None
