"""B2: the numbers on a sheet, which `add` and `set` both write."""

from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import Annotated

from encounter.errors import Refused
from encounter.grammar.fields import NONE, Numbers, Read, Words
from encounter.grammar.kinds import E, Ruling
from encounter.grammar.params import count, flag, option
from encounter.model.state import STATS, Roller
from encounter.rules.engine.attempt import location_named
from encounter.rules.engine.harm import revive
from encounter.rules.engine.scene import Fighter, Scene
from encounter.story.event import Event
from encounter.wording.language import N_, _, term
from encounter.wording.spelling import did_you_mean, shown, side_key

Stat = Annotated[int | None, count(N_("a stat"))]
Rate = Annotated[int | None, count(N_("fast blows in one action"), least=1)]

_AS_GIVEN = (
    *STATS,
    "hp",
    "sta",
    "max_hp",
    "max_sta",
    "rec",
    "stun",
    "run",
    "rate",
    "dice",
    "alias",
    "mook",
)


class Sheet(Ruling[E]):
    """`levels` holds the skills that are given as keys of their own, as `melee=6` is."""

    _: KW_ONLY
    side: Annotated[str | None, option("name", N_("whose side they are on"))] = None
    alias: Annotated[str | None, option("name", N_("the only name that the players see"))] = None
    mook: Annotated[bool | None, flag(N_("dead at 0 hp"))] = None
    ref: Stat = None
    dex: Stat = None
    body: Stat = None
    spd: Stat = None
    will: Stat = None
    hp: Annotated[int | None, option("number", N_("hit points"))] = None
    sta: Annotated[int | None, count(N_("stamina"))] = None
    max_hp: Annotated[int | None, count(N_("full hit points, where they differ"), least=1)] = None
    max_sta: Annotated[int | None, count(N_("full stamina, where it differs"), least=1)] = None
    rec: Annotated[int | None, count(N_("the stamina that a recovery brings"))] = None
    stun: Annotated[int | None, count(N_("the number to roll under in a save"))] = None
    run: Annotated[int | None, count(N_("metres in a run or a charge"))] = None
    rate: Rate = None
    armour: Annotated[
        Numbers, option("named-number", N_("all over, or as head:2,torso:6"), many=True, least=0)
    ] = NONE
    skills: Annotated[
        Numbers, option("named-number", N_("skills that the rules lack, as riding:4"), many=True)
    ] = NONE
    resists: Annotated[Words, option("word", N_("damage types that do less harm"), many=True)] = (
        NONE
    )
    dice: Annotated[
        Roller | None, option("choice", N_("who rolls their dice"), choices=("rolled", "table"))
    ] = None
    ammo: Annotated[int | None, count(N_("spare shots for each shooting weapon"))] = None
    levels: Read[Mapping[str, int], Mapping[str, int]] = NONE


def side_named(scene: Scene, word: str) -> str:
    """A side keeps the spelling that it first had."""
    wanted, newest_first = side_key(word), reversed(scene.draft.base.combatants.values())
    spellings = (one.side for one in newest_first if side_key(one.side) == wanted)
    return scene.once(("side", word), lambda: next(spellings, word))


def write_sheet(fighter: Fighter, sheet: Sheet[Event]) -> None:
    scene = fighter.scene
    for field in ("side", *_AS_GIVEN):
        if (value := getattr(sheet, field)) is not None:
            fighter.put(field, value=value)
    for word, points in sheet.armour:
        for location in [location_named(scene, word)] if word else scene.rules.locations:
            fighter.put("armour", location, value=points)
    for kind in (*fighter.resists, *sheet.resists) if sheet.resists else ():
        fighter.put("resists", kind, value=kind in sheet.resists and kind != "none")
    for weapon in list(fighter.weapons.values()) if sheet.ammo is not None else ():
        if weapon.shots:
            fighter.put("weapons", weapon.name, "ammo", value=sheet.ammo)
    if not (scene.group or any(weapon.shots for weapon in fighter.weapons.values())):
        scene.unused.append("ammo")
    _write_skills(fighter, sheet)


def _write_skills(fighter: Fighter, sheet: Sheet[Event]) -> None:
    for skill, level in sheet.skills:
        if not skill or skill in STATS:
            raise Refused("syntax", _("Write skills as name:level, such as riding:4."))
        fighter.put("skills", skill, value=level)
    for skill, level in dict(sheet.levels).items():
        if skill not in (skills := skills_of(fighter)):
            message = _("{verb} has no {key}=.", verb=term(sheet.verb), key=shown(skill))
            hint = _("For a skill of your own, write skills={key}:N.", key=shown(skill))
            raise Refused("syntax", message, did_you_mean(skill, [*sheet.keys, *skills]) or hint)
        fighter.put("skills", skill, value=level)


def skills_of(fighter: Fighter) -> list[str]:
    """The rules' skills, their own, and any that a weapon names."""
    rules = fighter.scene.rules
    weapons = (*rules.weapons.values(), *fighter.weapons.values())
    return list(
        dict.fromkeys([*rules.skills, *fighter.skills, *(w.skill for w in weapons if w.skill)])
    )


def follow_pools(fighter: Fighter, sheet: Sheet[Event]) -> None:
    """B6: keep the machines true to pools that were written directly."""
    if fighter.mook and fighter.hp <= 0:
        fighter.ensure("die")
    elif sheet.hp is not None and fighter.hp <= 0:
        fighter.ensure("collapse")
    elif sheet.hp is not None and fighter.life == "dying":
        revive(fighter)
    if sheet.sta == 0 and fighter.life != "dead":
        fighter.ensure("faint")
