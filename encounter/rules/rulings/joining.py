"""B2, B9: bringing combatants into the fight."""

import itertools
import re
from collections.abc import Iterable
from typing import Annotated

import attrs

from encounter import limits
from encounter.errors import Refused, too_many_combatants
from encounter.grammar.converters import from_params, to_faces, to_spot, to_words
from encounter.grammar.fields import Die, HowMany, Words
from encounter.grammar.params import flag, option
from encounter.grammar.parser import read_keys
from encounter.model.geometry import Point
from encounter.model.machines import COMBATANT_MACHINES, STATES
from encounter.model.state import STATS, Combatant, State
from encounter.rules.aliases import alias_of_group
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.departures import keep_sheet
from encounter.rules.engine.effects import (
    condition_named,
    effect_facts,
    is_wound,
    name_wound,
    set_in,
    with_length_rolled,
    write_effect,
)
from encounter.rules.engine.issuing import equip
from encounter.rules.engine.learning import learn_by_name
from encounter.rules.engine.names import Cast, pick
from encounter.rules.engine.places import put_at, spread_round
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.rulings.sheets import (
    Sheet,
    derived_numbers,
    follow_pools,
    side_named,
    write_sheet,
)
from encounter.rules.schedulers import scheduler_of
from encounter.rules.secrets import PARTY
from encounter.story.event import Event
from encounter.story.phrases import NOTHING, phrase
from encounter.wording.language import N_, _, side_name
from encounter.wording.spelling import fold, same_side

JOINS = phrase(
    "joins",
    N_("{who} joins the fight."),
    "all",
    several=N_("{who} join the fight."),
    follows=[NOTHING],
)
JOINS_SIDE = phrase(
    "joins-side",
    N_("{who} joins the fight ({detail})."),
    "all",
    vague=JOINS,
    worded=lambda it: ("", side_name(it.detail or "")),
    several=N_("{who} join the fight ({detail})."),
)


class Added(Event):
    @property
    def names(self) -> tuple[str, ...]:
        return tuple(remark.who for remark in self._said(JOINS, JOINS_SIDE) if remark.who)


@attrs.frozen(slots=False, kw_only=True, field_transformer=from_params)
class Add(Sheet[Added]):
    help = N_("Bring someone into the fight. Skills are keys too, as melee=6.")
    name: Annotated[str, option("name", N_("what to call them"))] = attrs.field(kw_only=False)
    hidden: Annotated[bool | None, flag(N_("unseen, until they attack or are revealed"))] = None
    from_: Annotated[str | None, option("bestiary", N_("a ready opponent to start from"))] = None
    count: HowMany = None
    at: Annotated[Point | str | None, option("point", N_("their place on the map, as 3,4"))] = (
        attrs.field(default=None, converter=to_spot)
    )
    identity: Annotated[str | None, option("name", N_("their identity in a campaign"))] = None
    weapons: Annotated[
        Words, option("weapon-kind", N_("what they carry, as sword,dart*3"), many=True)
    ] = attrs.field(default=(), converter=to_words)
    hands: Annotated[Words, option("weapon-kind", N_("what is in hand, or none"), many=True)] = (
        attrs.field(default=(), converter=to_words)
    )
    powers: Annotated[Words, option("power", N_("powers from the rules"), many=True)] = attrs.field(
        default=(), converter=to_words
    )
    effects: Annotated[
        Words, option("condition", N_("conditions from the rules that they start under"), many=True)
    ] = attrs.field(default=(), converter=to_words)
    initiative: Die = attrs.field(default=(), converter=to_faces)


@rule(Add)
def add(scene: Scene, command: Add) -> None:
    given = _over_ready_made(scene, command)
    if given.identity and given.count is None:
        _require_no_namesake(scene.draft.base, given.name)
    names, sheet = _new_names(scene, given.name, given.count), _full_sheet(scene, given)
    scheduler = scheduler_of(scene.rules)
    _deal_initiative(scene, command, names, sheet.side or "")
    scene.subject = names[0] if len(names) == 1 else None
    for number, name in enumerate(names):
        fighter = scene[name]
        take_seat(fighter, hidden=bool(sheet.hidden))
        if sheet.identity:
            fighter.set("hero", f"{sheet.identity}-{number}" if number else sheet.identity)
        for stat, usual in scene.rules.stats.items():
            fighter.put("stats", stat, value=usual)
        equip(fighter, sheet.weapons, sheet.hands)
        write_sheet(fighter, sheet)
        if scene.now.map_hidden and not (scene.now.ended or same_side(fighter.side, PARTY)):
            fighter.set("unshown", True)
        fighter.say(JOINS_SIDE if given.side else JOINS, detail=given.side and fighter.side)
        learn_by_name(fighter, (*scene.rules.sheet.powers, *sheet.powers))
        _start_under(fighter, sheet.effects)
        follow_pools(fighter, sheet)
        scheduler.welcome(fighter)
    if isinstance(sheet.at, Point):
        for name, place in spread_round(scene, sheet.at, names).items():
            put_at(scene[name], place)


def take_seat(fighter: Fighter, *, hidden: bool = False) -> None:
    """Give a newcomer the next joining number (`seat`), forgetting any namesake who has left."""
    scene = fighter.scene
    last = next(reversed(scene.draft.base.combatants.values()), None)
    seats = scene.once("new seats", lambda: itertools.count(last.seat + 1 if last else 1))
    scene.change(("removed", fighter.name), None)
    keep_sheet(scene, fighter.name, None)
    fighter.put("seat", value=next(seats))
    fighter.set("hidden", hidden)
    for machine in COMBATANT_MACHINES:
        fighter.put(machine, value=STATES[machine][0])


def _start_under(fighter: Fighter, conditions: Iterable[str]) -> None:
    rules = fighter.scene.rules
    for name in (condition_named(rules, word) for word in conditions if word != "none"):
        facts = effect_facts(rules, rules.conditions[name])
        name = name_wound(fighter, name, facts) if is_wound(facts) else name
        write_effect(fighter, name, with_length_rolled(None, fighter.scene, facts))
        set_in(fighter, facts)


def _over_ready_made(scene: Scene, command: Add) -> Add:
    if command.from_ is None:
        return command
    bestiary, missing = scene.rules.bestiary, _("There is no ready opponent '{name}'.")
    kind = pick(command.from_, bestiary, "no-such-opponent", missing)
    ready = dict(read_keys("add", bestiary[kind]))
    if command.weapons:
        ready.pop("hands", None)
    return Add.of(None, ready | command.options)


def _require_no_namesake(state: State, name: str) -> None:
    for other in (it for it in (*state.combatants, *state.removed) if fold(it) == fold(name)):
        message = _("There is already someone called {who}.", who=other)
        hint = _("Choose another name, or rename them first.")
        if other in state.removed:
            message = _("{who} is the name of someone who has left, and may return.", who=other)
            hint = _("Choose another name, or bring them back and rename them first.")
        raise Refused("name-taken", message, hint)


def _new_names(scene: Scene, name: str, count: int | None) -> list[str]:
    here = scene.draft.base.combatants
    if len(here) + (count or 1) > limits.COMBATANTS:
        raise too_many_combatants()
    if count is None:
        if fold(name) in map(fold, here):
            hint = _("Choose another name, or say how many (count=1) to have them numbered.")
            raise Refused("name-taken", _("There is already someone called {who}.", who=name), hint)
        return [name]
    return numbered_names(name, count, map(fold, names_used(scene.draft.base)))


def names_used(state: State) -> tuple[str, ...]:
    return (*state.combatants, *state.removed, *state.renamed)


def numbered_names(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """Names for `count` newcomers, such as Wolf3 and Wolf4. `taken` holds case-folded names."""
    numbered = re.compile(re.escape(fold(name)) + "([0-9]{0,9})")
    numbers = [int(found[1] or 0) for other in taken if (found := numbered.fullmatch(other))]
    if count == 1 and not numbers:
        return [name]
    first = max(numbers, default=0) + 1
    if len(f"{name}{first + count}") > limits.NAME:
        raise Refused("limit", _("A name has 1 to {most} characters.", most=limits.NAME))
    return [f"{name}{number}" for number in range(first, first + count)]


def _deal_initiative(scene: Scene, command: Add, names: list[str], side: str) -> None:
    typed, newcomers = scene.dice.typed, {name: Combatant(name, side=side) for name in names}
    typed.clear()
    for who, purpose, faces in Cast(newcomers).rollers(it for it in command.typed if it.who):
        typed[who, purpose] = faces
    for name in names if command.initiative else ():
        typed.setdefault((name, "initiative"), command.initiative)


def _full_sheet(scene: Scene, given: Add) -> Add:
    """B2: the `add` command with every missing number filled in from the stats."""
    usual = scene.rules.sheet
    sheet = {**dict.fromkeys(STATS, usual.stat), **given.options}
    derived = derived_numbers(scene.rules, sheet["body"], sheet["will"], sheet["spd"])
    for pool in ("hp", "sta"):
        now = sheet.get(pool, 0)
        full = sheet.setdefault(f"max-{pool}", now if now > 0 else derived[f"max-{pool}"])
        sheet.setdefault(pool, full)
    if given.count and (alias := alias_of_group(scene.draft.base, given.name)):
        sheet.setdefault("alias", alias)
    side = side_named(scene, given.side) if given.side else given.name
    return Add.of(None, derived | sheet | {"side": side})
