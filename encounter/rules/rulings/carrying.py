"""The `carry` command, which copies heroes' sheets between a campaign's party and its fights."""

import json
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, get_args

import attrs

from encounter import limits
from encounter.errors import Refused, too_many_combatants
from encounter.grammar.converters import from_params, to_faces
from encounter.grammar.fields import Die
from encounter.grammar.kinds import Ruling
from encounter.grammar.params import option
from encounter.model.departed import facts_kept
from encounter.model.draft import fits
from encounter.model.facts import Path, Value, slot_for
from encounter.model.lasting import (
    LIFE,
    NAME,
    Difference,
    Lasting,
    as_rows,
    between,
    from_rows,
    hero_called,
    is_lasting,
    lasting_in,
    patched,
)
from encounter.model.state import State
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.departures import keep_sheet
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.rulings.joining import numbered_names, take_seat
from encounter.rules.rulings.leaving import send_off
from encounter.rules.rulings.renaming import rename_all
from encounter.rules.rulings.sheets import side_named
from encounter.rules.schedulers import scheduler_now, scheduler_of
from encounter.story.difference_words import as_detail, from_detail, points_of
from encounter.story.event import Event
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _
from encounter.wording.spelling import UNSAFE, fold

Cause = Literal["party", "fight", "left", "waits", "refit", "roster", "founding"]

_OPENINGS = {
    "party": phrase("from-party", N_("Brought up to date from the party."), "gm"),
    "fight": phrase("from-fight", N_("Carried over from {detail}."), "gm"),
    "left": phrase("left-behind", N_("What changed in {detail} is left there."), "gm"),
    "waits": phrase("set-aside", N_("What changed in {detail} is set aside."), "gm"),
    "refit": phrase("made-fresh", N_("Healed and refitted."), "gm"),
    "roster": phrase("from-roster", N_("Taken from {detail}."), "gm"),
    "founding": phrase("party-begun", N_("The party's log begins."), "gm"),
}
_SOME_FACT: dict[str, tuple[str, Value]] = {
    "weapons": ("rating", 0),
    "powers": ("rating", 0),
    "effects": ("attack", 0),
}
ARRIVES = phrase(
    "arrives", N_("{who} joins the fight."), "all", several=N_("{who} join the fight.")
)
DIFFERS = phrase("differs", N_("{who}: {detail}."), "gm", worded=from_detail)
ERASED = phrase("erased", N_("{who} is no longer part of this story."), "gm")


class Parcel(NamedTuple):
    """The changes to one hero's sheet. `hero` is their id; `name` is used if no sheet has that id.

    If `difference` sets the name from None, the hero joins; if to None, they are erased.
    `leaves`, if given, is the reason why the hero leaves the fight. They may return.
    """

    hero: str
    name: str
    difference: Difference
    leaves: str = ""


class Carried(Event): ...


@attrs.frozen(slots=False, kw_only=True, field_transformer=from_params)
class Carry(Ruling[Carried]):
    help = N_("Move heroes between a campaign's party and a fight. The campaign writes this step.")
    is_internal = True
    cause: Annotated[Cause, option("choice", N_("why"), choices=get_args(Cause))] = attrs.field(
        kw_only=False
    )
    title: Annotated[str | None, option("text", N_("the fight or the file"))] = None
    side: Annotated[str | None, option("name", N_("the side that newcomers join"))] = None
    heroes: Annotated[str, option("json", N_("each hero's difference"))] = "[]"
    account: Annotated[str | None, option("json", N_("what the party has from that fight"))] = None
    initiative: Die = attrs.field(default=(), converter=to_faces)


def is_an_edit(event: Event) -> bool:
    """Did the GM make this step, by a command or a roster, rather than the campaign?"""
    return event.type != Carry.verb or any(it.kind == "from-roster" for it in event.remarks)


def parcels_json(parcels: Iterable[Parcel]) -> str:
    rows = [[it.hero, it.name, as_rows(it.difference), it.leaves] for it in parcels]
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":"))


def unpacked(text: str) -> list[Parcel]:
    try:
        rows = json.loads(text)
        parcels = [Parcel(hero, name, from_rows(it), leaves) for hero, name, it, leaves in rows]
        if all(map(_is_sound, parcels)) and len({it.hero for it in parcels}) == len(parcels):
            return parcels
    except (ValueError, TypeError, LookupError, RecursionError):
        pass
    raise Refused("syntax", _("That isn't a list of heroes as a campaign writes it."))


def _is_sound(parcel: Parcel) -> bool:
    def is_name(text: object) -> bool:
        is_text = type(text) is str and text == " ".join(text.split())
        return is_text and 0 < len(str(text)) <= limits.NAME and not UNSAFE.search(str(text))

    def is_fact(path: Path, value: object) -> bool:
        if path == NAME or (path[2:] == NAME and path[0] in _SOME_FACT):
            return is_name(value)
        slot = slot_for(("combatants", parcel.name, *path))
        are_plain = (0 < len(key) <= limits.TEXT and not UNSAFE.search(key) for key in path)
        return bool(slot and is_lasting(path) and fits(slot, value) and all(are_plain))

    facts = [
        (path, it) for path, pair in parcel.difference.items() for it in pair if it is not None
    ]
    names = (parcel.hero, parcel.name, parcel.leaves or "-")
    return all(map(is_name, names)) and all(is_fact(*fact) for fact in facts)


@rule(Carry)
def carry(scene: Scene, command: Carry) -> None:
    state, parcels = scene.draft.base, unpacked(command.heroes)
    names = _find(state, parcels)
    sheets = {hero: lasting_in(state, name) for hero, name in names.items()}
    newcomers = [it for it in parcels if it.hero not in names]
    if command.cause != "party" or not newcomers:
        scene.say(_OPENINGS[command.cause], detail=command.title)
    taken = {fold(name) for name in (*state.combatants, *state.removed)}
    names |= _rename(scene, parcels, names, taken)
    for parcel in parcels:
        if parcel.hero in names:
            _change(scene, parcel, names[parcel.hero], sheets[parcel.hero])
    if len(state.combatants) + len(newcomers) > limits.COMBATANTS:
        raise too_many_combatants()
    for parcel in newcomers:
        _bring_in(scene, parcel, _free_name(parcel.name, taken), command.side)


def _find(state: State, parcels: list[Parcel]) -> dict[str, str]:
    """Map each hero's id to their name in the fight, skipping newcomers. Refuse a missing hero."""
    absent = (name for name in state.removed if name in state.departed)
    heroes = {name: hero_called(state, name) for name in (*state.combatants, *absent)}
    names = {hero: name for name, hero in heroes.items()}
    found = {}
    for hero, name, difference, _leaves in parcels:
        if difference.get(NAME, (name, name))[0] is None:
            if hero in names:
                raise Refused("already", _("{who} is already here.", who=names[hero]))
        elif hero in names or heroes.get(name, hero) is None:
            found[hero] = names.get(hero, name)
        else:
            raise Refused("unknown-name", _("{who} isn't in the fight.", who=name))
    return found


def _rename(
    scene: Scene, parcels: list[Parcel], names: dict[str, str], taken: set[str]
) -> dict[str, str]:
    wanted = {
        it.hero: str(new)
        for it in parcels
        if names.get(it.hero) in scene.draft.base.combatants
        and (new := it.difference.get(NAME, (None, None))[1])
    }
    taken -= {fold(names[hero]) for hero in wanted}
    given = {hero: _free_name(name, taken) for hero, name in wanted.items()}
    if changed := {names[hero]: new for hero, new in given.items() if new != names[hero]}:
        rename_all(scene, changed)
    return given


def _free_name(wanted: str, taken: set[str]) -> str:
    name = wanted
    if fold(wanted) in taken:
        stem = wanted[: limits.NAME - 4]
        [name] = numbered_names(stem, 1, {*taken, f"{fold(stem)}1"})
    taken.add(fold(name))
    return name


def _change(scene: Scene, parcel: Parcel, name: str, sheet: Lasting) -> None:
    is_erased = parcel.difference.get(NAME, (name, name))[1] is None
    is_here = bool(scene[name].seat)
    if is_erased:
        scene[name].say(ERASED)
        if is_here:
            send_off(scene[name], None)
        keep_sheet(scene, name, None)
        scene.change(("removed", name), None)
        return
    difference = between(sheet, patched(sheet, parcel.difference) | {NAME: sheet[NAME]})
    # If the hero is in the fight, their death or revival is reported separately, so omit it here.
    untold = {path: it for path, it in difference.items() if path != LIFE or not is_here}
    if points_of(untold):
        scene[name].say(DIFFERS, detail=as_detail(untold))
    if not is_here:
        _change_the_absent(scene, name, parcel.hero, difference)
        return
    _write(scene[name], parcel.hero, difference)
    if parcel.leaves:
        send_off(scene[name], parcel.leaves)


def _bring_in(scene: Scene, parcel: Parcel, name: str, side: str | None) -> None:
    fighter = scene[name]
    take_seat(fighter)
    fighter.set("side", side_named(scene, side or name))
    fighter.say(ARRIVES)
    _write(fighter, parcel.hero, between({}, patched({}, parcel.difference)))
    scheduler_of(scene.rules).welcome(fighter)
    if parcel.leaves:
        send_off(fighter, parcel.leaves)


def _write(fighter: Fighter, hero: str, difference: Difference) -> None:
    scene = fighter.scene
    fighter.set("hero", hero)
    if ("ref",) in difference:
        scheduler_now(scene.now, scene.rules).expect_reordering(scene)
    for path in difference:
        if path[2:] == NAME and (thing := getattr(fighter, path[0]).get(path[1])):
            scene.erase(thing, ("combatants", fighter.name, *path[:2]))
    for path, value in _new_facts(difference).items():
        if path != LIFE:
            fighter.put(*path, value=value)
    _settle_weapons(fighter, difference)
    life = difference.get(LIFE, (None, None))[1]
    if life in ("alive", "dying"):
        fighter.trigger("revive", force=True)
    if life in ("dying", "dead"):
        fighter.trigger("collapse" if life == "dying" else "die", force=True)
    if difference.keys() & {NAME, ("sta",)} and fighter.life != "dead":
        if not fighter.sta:
            fighter.trigger("faint")
        elif fighter.wits == "unconscious" and not difference.get(("sta",), (1, 1))[0]:
            fighter.trigger("wake", force=True)
    if life == "alive" and not (scene.now.round or fighter.out or fighter.held_by):
        fighter.trigger("stand", force=True)


def _new_facts(difference: Difference) -> Lasting:
    """The new values in `difference`, by path.

    A new weapon, power or effect also gets a default field, as one with no fields isn't stored.
    """
    facts: Lasting = {}
    for path, (_old, new) in difference.items():
        if path[2:] == NAME and new:
            part, value = _SOME_FACT[path[0]]
            facts.setdefault((*path[:2], part), value)
        elif NAME not in (path, path[2:]):
            facts[path] = new
    return facts


def _settle_weapons(fighter: Fighter, difference: Difference) -> None:
    for name, weapon in list(fighter.weapons.items()):
        if weapon.shots and not weapon.state:
            fighter.put("weapons", name, "state", value="loaded" if weapon.loaded else "empty")
        elif weapon.shots and ("weapons", name, "loaded") in difference:
            fighter.put("weapons", name, "progress", value=None)
            if weapon.loaded or weapon.state == "loaded":
                fighter.trigger_weapon(name, "fill" if weapon.loaded else "spend")
    while fighter.free_hands < 0:
        fighter.put("weapons", fighter.in_hand[-1].name, "hand", value=None)


def _change_the_absent(scene: Scene, name: str, hero: str, difference: Difference) -> None:
    """Update the stored sheet of a hero who has left, without firing state machine triggers."""
    facts = {path[2:]: it for path, it in facts_kept(scene.now, name)} | {("hero",): hero}
    for path in difference:
        if path[2:] == NAME:
            facts = {other: it for other, it in facts.items() if other[:2] != path[:2]}
    facts |= _new_facts(difference)
    for weapon in {path[:2] for path in difference if path[::2] == ("weapons", "loaded")}:
        is_loaded = facts.get((*weapon, "loaded"))
        if facts.get((*weapon, "shots")):
            facts[(*weapon, "state")] = "loaded" if is_loaded else "empty"
    if LIFE in difference and facts[LIFE] != "alive":
        facts["posture",] = "prone"
    kept = ((("combatants", name, *path), it) for path, it in facts.items() if it is not None)
    keep_sheet(scene, name, kept)
