"""B11: the `set` command, which changes a sheet's numbers or a combatant's states."""

from typing import Annotated

import attrs

from encounter.errors import Refused, try_this
from encounter.grammar.converters import from_params
from encounter.grammar.fields import Whom
from encounter.grammar.params import Param, count, option
from encounter.grammar.tokens import quote
from encounter.grammar.translation import translated
from encounter.model import machines
from encounter.model.geometry import written
from encounter.model.machines import STATES, Activity, Attention, Breath, Hold, Life, Posture, Wits
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.relations import attend, end_hold, spare_the_ignored, take_hold
from encounter.rules.engine.scene import Fighter, Scene, illegal
from encounter.rules.rulings.sheets import (
    Sheet,
    derived_numbers,
    follow_pools,
    side_named,
    write_sheet,
)
from encounter.rules.schedulers import scheduler_now, scheduler_of
from encounter.rules.schedulers.reordering import totals_for
from encounter.rules.secrets import is_shown
from encounter.story.event import Ruled
from encounter.story.phrases import phrase
from encounter.story.sheet_words import setting, whose_dice
from encounter.wording.language import N_, _

_IS_NOW = N_("{who}: {what} is now {detail}.")
SET = phrase("set", _IS_NOW, "own side", several=_IS_NOW, worded=setting, instead=whose_dice)


def _state_of(machine: str) -> Param:
    return option("choice", N_("a state"), choices=STATES[machine])


_KNOWN = N_("The players have seen the name {who}. Correct it from the start to take that back.")
NAME_KNOWN = phrase("name-known", _KNOWN, "gm", several=_KNOWN)


class Adjusted(Ruled): ...


@attrs.frozen(slots=False, kw_only=True, field_transformer=from_params)
class Set(Sheet[Adjusted]):
    help = N_("Change anything on a sheet, or put a machine in a state.")
    target: Whom = attrs.field(kw_only=False)
    initiative: Annotated[int | None, option("number", N_("their initiative total"))] = None
    order: Annotated[int | None, count(N_("their place in the turn order"), least=1)] = None
    posture: Annotated[Posture | None, _state_of("posture")] = None
    hold: Annotated[Hold | None, _state_of("hold")] = None
    breath: Annotated[Breath | None, _state_of("breath")] = None
    attention: Annotated[Attention | None, _state_of("attention")] = None
    activity: Annotated[Activity | None, _state_of("activity")] = None
    wits: Annotated[Wits | None, _state_of("wits")] = None
    life: Annotated[Life | None, _state_of("life")] = None
    held_by: Annotated[str | None, option("combatant", N_("who holds them"))] = None


@rule(Set)
def adjust(scene: Scene, command: Set) -> None:
    target = scene[command.target]
    if len(command.options) == 1:
        hint = try_this(f"{translated(command)} {_('KEY=VALUE')}")
        raise Refused("syntax", _("Say what to set."), hint)
    if command.side:
        command = Set.of(None, command.options | {"side": side_named(scene, command.side)})
    command = _with_pools_capped(target, _with_what_follows(target, command))
    if command.initiative is not None:
        scheduler_of(scene.rules).set_initiative(target, command.initiative)
    if command.order:
        _move_in_order(target, command)
    if command.ref not in (None, target.ref):
        scheduler_now(scene.now, scene.rules).expect_reordering(scene)
    is_known = is_shown(target) and not target.alias
    write_sheet(target, command)
    follow_pools(target, command)
    _set_condition(target, command)
    _set_hold(target, command)
    if command.attention:
        _set_attention(target, command.attention)
    if command.activity:
        _move_to(target, "activity", command.activity)
    for key, value in command.options.items():
        if key not in ("target", "order") and (key, value) not in _told(target):
            target.say(SET, what=key, detail=_spelt(value))
    if is_known and target.alias:
        target.say(NAME_KNOWN)


def _move_in_order(target: Fighter, command: Set) -> None:
    """Move someone in the turn order. Report initiative, as "3rd" could reveal someone hidden."""
    scene = target.scene
    if scene.group or command.initiative is not None:
        raise Refused("syntax", _("A place in the order is for one alone, with no initiative."))
    totals = totals_for(scene.draft.base, target.name, (command.order or 1) - 1)
    if not totals:
        raise Refused("already", _("{who} has that place already.", who=target.name))
    for name, total in totals.items():
        scheduler_of(scene.rules).set_initiative(scene[name], total)
        scene[name].say(SET, what="initiative", detail=str(total))


def _with_what_follows(target: Fighter, command: Set) -> Set:
    """Add to a `set` of stats the derived numbers, such as max hp, that should change with them."""
    rules, given = target.scene.rules, command.options
    if not rules.sheet.follows_stats:
        return command
    stats = {stat: getattr(target, stat) for stat in ("body", "will", "spd")}
    before = derived_numbers(rules, **stats)
    after = derived_numbers(rules, **{stat: given.get(stat, it) for stat, it in stats.items()})
    following = {
        key: number
        for key, number in after.items()
        if key not in given and number != before[key] == getattr(target, key.replace("-", "_"))
    }
    for pool in ("hp", "sta"):
        if (most := following.get(f"max-{pool}")) and (left := getattr(target, pool)) > 0:
            following[pool] = max(left + most - before[f"max-{pool}"], 1)
    return Set.of(None, following | given)


def _with_pools_capped(target: Fighter, command: Set) -> Set:
    """Add `hp=` or `sta=` to a `set` that lowers the maximum below the current value."""
    given = command.options
    capped = {
        pool: most
        for pool in ("hp", "sta")
        if (most := given.get(f"max-{pool}")) and most < getattr(target, pool)
    }
    return Set.of(None, capped | given) if capped else command


def _told(target: Fighter) -> list[tuple[str, object]]:
    """The (machine, new state) pairs to report for this target, such as ("posture", "prone")."""
    quiet = ("attention", "activity")
    moved = [it for it in target.scene.changes[target.scene.member_begins :] if it.trigger]
    return [(path[-1], new) for path, _old, new, _trigger in moved if path[-1] not in quiet]


def _spelt(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return written(value)
    if not isinstance(value, tuple):
        return str(value)
    parts = [one if isinstance(one, str) else f"{one[0]} {one[1]}".strip() for one in value]
    return ", ".join(parts)[:200]


def _move_to(target: Fighter, machine: str, state: str) -> None:
    triggers = machines.route(machine, getattr(target, machine), state)
    if triggers is None:
        raise illegal(target.name, getattr(target, machine), state)
    for trigger in triggers:
        target.trigger(trigger, force=True)


def _set_condition(target: Fighter, command: Set) -> None:
    if command.life:
        is_alive = command.life == "alive"
        saves = 0 if is_alive else target.death_saves  # read now, as `_move_to` may reset it
        target.set("hp", max(target.hp, 1) if is_alive else min(target.hp, 0))
        _move_to(target, "life", command.life)
        target.set("death_saves", saves)
    if command.life not in (None, "alive"):
        target.trigger("fall")
    if command.wits:
        _move_to(target, "wits", command.wits)
    if command.wits == "clear":
        target.set("winded", False)
    if command.posture == "standing" and target.out:
        raise Refused("helpless", _("{who} is in no state to stand.", who=target.name))
    if command.posture:
        _move_to(target, "posture", command.posture)


def _set_hold(target: Fighter, command: Set) -> None:
    if command.held_by and command.held_by != target.held_by:
        _hand_over(target, target.scene[command.held_by])
    if command.hold == "free":
        end_hold(target)
    held = None if command.hold == "free" else command.hold
    if (held or command.breath == "choking") and not target.held_by:
        message = _("No one is holding {who}.", who=target.name)
        raise Refused("not-held", message, _("Say who does, with held-by=."))
    if held:
        _move_to(target, "hold", held)
    if command.breath and target.held_by:
        _move_to(target, "breath", command.breath)


def _hand_over(target: Fighter, holder: Fighter) -> None:
    unable = holder is target or holder.helpless or holder.holding or holder.held_by == target.name
    if unable or target.fallen:
        message = _("{who} can't hold {other} now.", who=holder.name, other=target.name)
        raise Refused("cannot-hold", message)
    end_hold(target)
    take_hold(holder, target)


def _set_attention(target: Fighter, state: Attention) -> None:
    if state == target.attention:
        return
    if state == "focused":
        hint = try_this(_("focus NAME"), actor=quote(target.name))
        raise Refused("no-focus", _("A focus needs someone to focus on."), hint)
    attend(target, ignore_all=state == "ignoring")
    spare_the_ignored(target)
