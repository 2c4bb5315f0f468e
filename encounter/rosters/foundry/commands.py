"""`Contents` as commands. This alone knows what the engine can play; the rest is left out."""

from collections.abc import Iterator

from encounter.commands import Command, Give
from encounter.model.state import Weapon
from encounter.rosters.foundry.contents import Contents, Options, Part, Topic, spelt
from encounter.rosters.foundry.vocabulary import DAMAGE_TYPES, typed_name
from encounter.rulebook import Rules
from encounter.wording.spelling import weapon_word

# Keys that `add` and `give` don't take, with where the report lists each.
_NOT_ON_SHEETS = {
    **dict.fromkeys(("immune", "vulnerable", "shape"), Topic.TRAIT),
    **dict.fromkeys(("int", "emp", "cra", "pools", "tags"), Topic.STAT),
    "armour_resists": Topic.ARMOUR,
}
_NOT_ON_WEAPONS = (
    *("made_of", "bane", "inflicts", "penetration", "wear", "bypass"),
    *("crushing", "stun", "against"),
)


def sheet_options(found: Contents, rules: Rules) -> Options:
    """For `add` or `set`."""
    options = {key: value for key, value in found.sheet.items() if value not in ([], {})}
    for key, topic in _NOT_ON_SHEETS.items():
        if (value := options.pop(key, None)) and value != ["humanoid"]:
            found.omit(topic, key if isinstance(value, int) else spelt(key, value))
    resists, armour = options.pop("resists", []), options.pop("armour", {})
    for kind in resists:
        if kind not in DAMAGE_TYPES:
            found.omit(Topic.TRAIT, spelt("resists", kind))
    for location in armour:
        if location not in rules.locations:
            found.omit(Topic.ARMOUR, location)
    return options | {
        "resists": [kind for kind in resists if kind in DAMAGE_TYPES] or None,
        "armour": {at: points for at, points in armour.items() if at in rules.locations} or None,
    }


def gear_commands(found: Contents, who: str, rules: Rules) -> Iterator[Command]:
    """All that follows the sheet."""
    for weapon in found.weapons:
        yield _give(weapon, who, rules, found)
    for part in (*found.powers, *found.effects):
        found.omit(part.topic, part.name)
    for note in found.notes:
        if note.topic:
            found.omit(note.topic, note.name)


def _give(weapon: Part, who: str, rules: Rules, found: Contents) -> Command:
    options = {key: value for key, value in weapon.options.items() if value is not None}
    if unplayed := [spelt(key, options.pop(key)) for key in _NOT_ON_WEAPONS if key in options]:
        found.omit(weapon.topic, f"{weapon.name} ({' '.join(unplayed)})")
    name = typed_name(weapon.name)
    if "like" not in options and _would_inherit(rules.weapons.get(weapon_word(name)), options):
        name += "-foundry"
    return Give(who, name, **options)


def _would_inherit(stock: Weapon | None, options: Options) -> bool:
    """`give` starts from the rules' weapon of that name, so a club called Pistol would fire."""
    own, plain = {"name", "kind", *options}, Weapon()
    theirs = vars(stock).items() if stock else ()
    return any(key not in own and value != getattr(plain, key) for key, value in theirs)
