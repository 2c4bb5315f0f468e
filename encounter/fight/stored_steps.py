"""Keeping a step as it was stored, when an amend doesn't affect it.

An earlier release may have played the step by rules that have since changed. So today's rules play
it twice, without the amend and with it. Only what differs between those plays is due to the amend.
"""

from collections.abc import Callable
from functools import partial

from encounter.commands import Command, parse
from encounter.errors import Refused
from encounter.events import Event
from encounter.fight.counterparts import Counterparts
from encounter.fight.merging import Plays, is_same
from encounter.fight.old_dice import AmendHost, OldDice, Rolls
from encounter.model.draft import apply
from encounter.model.facts import Inconsistent
from encounter.model.frozen import altered
from encounter.model.machines import COMBATANT_MACHINES
from encounter.model.state import State
from encounter.rules.engine.names import resolve_names
from encounter.story.cast import cast_of
from encounter.wording.language import _


class StoredSteps:
    """Copies the steps that an amend doesn't affect, even those that today's rules would refuse."""

    def __init__(
        self, table: AmendHost, cast: Counterparts, dice: OldDice, remark: Callable[[str], None]
    ) -> None:
        self._table, self._cast, self._dice, self._remark = table, cast, dice, remark

    def keep(
        self, before: Event, then: State, command: Command, *, is_amended: bool = False
    ) -> Event | None:
        """Copy the stored event `before` into the amended history, unless the amend affects it.

        `then` is the state that `before` was played on, and `command` is what is to be played now.
        """
        history, old = self._table.history, parse(before.command, stored=True)
        now, (typed, rolls) = history.state, self._dice.of_step(before, command, [])
        try:
            new = resolve_names(now, command.of(command.actor, command.options, typed))
            plays = self._plays(before, (then, old), new, rolls, is_amended=is_amended)
            if not (event := plays and plays.kept(now)):
                return None
            state = apply(now, event.changes)
        except (Refused, Inconsistent):
            return None
        text = before.command if str(new) == str(old) else str(new)
        place = {"id": history.records.last + 1, "parent": history.head, "step": state.step}
        event = altered(event, **place, command=text)
        history.extend(event, new.line if text.startswith(new.line) else text, state)
        return event

    def _plays(
        self,
        before: Event,
        old_line: tuple[State, Command],
        new: Command,
        rolls: Rolls,
        *,
        is_amended: bool,
    ) -> Plays | None:
        """Play a step without and with the amend. If both are refused, retry both with `force`."""
        table, stored, (then, old) = self._table, self._cast.retold(before), old_line
        now, try_on = table.history.state, partial(table.try_on, seat=before.seat)
        on_new = try_on(now, new, rolls)
        if isinstance(on_new, Event) and is_same(on_new, stored):
            return Plays(stored, on_new, on_new)
        on_old = try_on(then, old, before.rolls)
        if isinstance(on_old, Refused) and isinstance(on_new, Refused):
            if is_amended or on_old.code != on_new.code or not self._stand_alike(before, then, now):
                return None
            on_old = try_on(then, _forced(old), before.rolls)
            on_new = try_on(now, _forced(new), rolls)
        if isinstance(on_old, Event) and isinstance(on_new, Event):
            return Plays(stored, self._cast.retold(on_old), on_new)
        if isinstance(on_old, Event) or isinstance(on_new, Event):
            return None
        differ = (then.combatants.get(it) != now.combatants.get(it) for it in cast_of(before))
        if (before.checks or before.harm) and any(differ):
            self._remark(_("Today's rules don't allow it, so it stands as it was."))
        return Plays(stored, Event(), Event())

    def _stand_alike(self, before: Event, then: State, now: State) -> bool:
        for name in cast_of(before) & then.combatants.keys():
            was, one = then.combatants[name], now.combatants.get(self._cast.of(name, now) or "")
            if not one or any(getattr(was, it) != getattr(one, it) for it in COMBATANT_MACHINES):
                return False
        return (then.round, then.turn and self._cast.of(then.turn, now)) == (now.round, now.turn)


def _forced(command: Command) -> Command:
    options = {**command.options, "force": True} if "force" in command.keys else command.options
    return command.of(command.actor, options, command.typed)
