"""Replaying a step after an amend with the dice that it had before, so far as they still fit."""

from collections.abc import Callable
from typing import Protocol

from encounter.commands import Command, Typed
from encounter.errors import Refused
from encounter.events import Event
from encounter.fight.counterparts import Counterparts, joined, match_newcomers
from encounter.fight.new_dice import NewDice
from encounter.grammar.translation import translated_die
from encounter.log.header import Header
from encounter.log.history import History
from encounter.model.dice import dice
from encounter.model.state import State
from encounter.story.parts import Roll
from encounter.wording.language import _

Rolls = tuple[Roll, ...]
_AMOUNTS = ("damage", "bane", "healing", "wear", "duration")


class AmendHost(Protocol):
    """The part of a `Session` that an amend uses."""

    header: Header
    history: History

    def happen(self, command: Command, recorded: Rolls, seat: str | None, when: int) -> Event: ...

    def try_on(
        self, state: State, command: Command, recorded: Rolls, seat: str | None
    ) -> Event | Refused: ...

    def rehearse(self, command: Command, recorded: Rolls) -> Event | None: ...


class OldDice:
    """Replays a step with its old dice. It reports unused ones, and asks `new_dice` for more."""

    def __init__(
        self, table: AmendHost, cast: Counterparts, new_dice: NewDice, remark: Callable[[str], None]
    ) -> None:
        self._table, self._cast, self._new_dice, self._remark = table, cast, new_dice, remark

    def decide(self, before: Event, command: Command, given: list[Typed]) -> Event | Refused:
        """Replay a step, dropping old dice that no longer fit. Return the event or refusal."""
        kept, rolls = self.of_step(before, command, given)
        kept = self._set_aside(kept, self._sums_of_other_dice(command, kept, given, rolls))
        seat = before.seat if command.verb == before.type else None
        while True:
            if given or kept != command.typed:
                command = command.of(command.actor, command.options, kept).with_dice(*given)
            try:
                return self._table.happen(command, rolls, seat, before.time)
            except Refused as refusal:
                if refusal.need:
                    given = [*given, self._new_dice.answer(refusal, refusal.need, before)]
                elif misfits := self._misfits(command, kept, rolls):
                    kept = self._set_aside(kept, misfits)
                else:
                    return refusal

    def _set_aside(self, kept: tuple[Typed, ...], misfits: list[Typed]) -> tuple[Typed, ...]:
        if misfits:
            spelt = map(translated_die, misfits)
            self._remark(_("{dice} no longer fits.", dice=" ".join(spelt)))
        return tuple(die for die in kept if die not in misfits)

    def _sums_of_other_dice(
        self, command: Command, kept: tuple[Typed, ...], given: list[Typed], rolls: Rolls
    ) -> list[Typed]:
        """Typed totals for dice that the amend changed, such as a 4 for 1d6 that is now 3d6."""
        sums = [die for die in kept if die.purpose in _AMOUNTS and len(die.faces) == 1]
        trial = command.of(command.actor, command.options, kept).with_dice(*given)
        if not (sums and (after := self._table.rehearse(trial, rolls))):
            return []
        was, now = _bare_dice(rolls), _bare_dice(after.rolls)
        changed = {purpose for purpose in was.keys() & now.keys() if was[purpose] != now[purpose]}
        return [die for die in sums if die.purpose in changed]

    def of_step(
        self, before: Event, command: Command, given: list[Typed]
    ) -> tuple[tuple[Typed, ...], Rolls]:
        """An old step's (typed dice, rolls), using the names that combatants have now."""
        typed, now = [die for die in command.typed if die not in given], self._table.history.state
        newcomers: dict[str, str | None] = {}
        if (typed or before.rolls) and joined(before):
            bare = command.of(command.actor, command.options)
            newcomers = match_newcomers(before, self._table.rehearse(bare, ()))

        def roller(name: str) -> str | None:
            if not name:
                return name
            found = self._cast.of(name, now)
            return newcomers.get(name, found if found in now.combatants else None)

        owners = [(die, die.who and roller(die.who)) for die in typed]
        kept = (die._replace(who=who) for die, who in owners if who or not die.who)
        rollers = [(roll, roller(roll.who)) for roll in before.rolls]
        rolls = (roll._replace(who=who) for roll, who in rollers if who is not None)
        return tuple(kept), tuple(rolls)

    def _misfits(self, command: Command, kept: tuple[Typed, ...], rolls: Rolls) -> list[Typed]:
        """The old dice to drop to make a command legal: just one, if that is enough."""

        def is_legal_without(*dice: Typed) -> bool:
            rest = tuple(die for die in command.typed if die not in dice)
            trial = command.of(command.actor, command.options, rest)
            return self._table.rehearse(trial, rolls) is not None

        standing = [die for die in kept if die in command.typed]
        if not (standing and is_legal_without(*standing)):
            return []
        return next(([die] for die in standing if is_legal_without(die)), standing)


def _bare_dice(rolls: Rolls) -> dict[str, tuple[int, int]]:
    return {it.purpose: (dice(it.dice).number, dice(it.dice).high) for it in rolls if it.typed}
