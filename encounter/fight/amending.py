"""Amending: deciding a step and all after it again, with the same combatants and the same dice."""

from collections.abc import Iterator
from typing import Protocol

from encounter.commands import Command, Next, Typed, parse
from encounter.errors import Refused
from encounter.events import Event
from encounter.fight.amend_report import Consequence, Difference, IllegalSteps, what_changed
from encounter.fight.counterparts import Counterparts, joined, match_newcomers
from encounter.fight.new_dice import NewDice
from encounter.grammar.merging import amended
from encounter.grammar.translation import translated_die
from encounter.log.folding import travel
from encounter.log.header import Header
from encounter.log.history import History
from encounter.model.dice import dice
from encounter.model.machines import COMBATANT_MACHINES
from encounter.model.state import State
from encounter.rules.engine.scene import has_fallen
from encounter.story.parts import Roll
from encounter.story.phrases import GENDER
from encounter.wording.language import _

Rolls = tuple[Roll, ...]

_AMOUNTS = ("damage", "bane", "healing", "wear", "duration")


class Table(Protocol):
    """What an amend needs of its session."""

    header: Header
    history: History

    def happen(self, command: Command, recorded: Rolls, seat: str | None) -> Event: ...

    def rehearse(self, command: Command, recorded: Rolls) -> Event | None: ...


class Retelling:
    """Plays `old_line` again from where the history now stands, which is just before it."""

    def __init__(self, table: Table, amend: Command, old_line: list[int]) -> None:
        self._table, self._history, self._amend = table, table.history, amend
        self._old_line, self._old_state = old_line, table.history.state
        self._first = self._old_state.step + 1
        self._cast, self._new_dice = Counterparts(self._old_state), NewDice(amend)
        self._remarks: list[str] = []  # on the step being played
        self._illegal: list[Difference] = []
        self.changed = ""
        self.renamed: dict[str, str] = {}
        self.differences: list[Difference] = []

    def play(self) -> None:
        for before in self._history.records.events(self._old_line, self._first):
            self._remarks = []
            after = self._amended(before) if before.step == self._first else self._again(before)
            self.renamed |= self._cast.see(before, after)
            if after and _passes_the_turn(after):
                after = self._pass_new_turns(before) or after
            if self._remarks or not after or self._differ(before, after):
                self.differences.append(Difference(before, after, " ".join(self._remarks)))
        self._new_dice.require_all_used()
        if self._illegal and not self._amend.options.get("skip"):
            raise IllegalSteps.of(self._illegal, self._amend)

    def _differ(self, before: Event, after: Event) -> bool:
        """A new name alone is no difference."""
        old, new = _outcome(before), _outcome(after)
        return old != new and self._cast.retold(old) != new

    def consequences(self, then: State) -> Iterator[Consequence]:
        """How everyone stands now, against the end of the old line."""
        now = self._history.state
        for name, was in then.combatants.items():
            if one := now.combatants.get(self._cast.of(name, now) or ""):
                for fact in ("hp", "sta", *COMBATANT_MACHINES):
                    if getattr(was, fact) != getattr(one, fact):
                        yield Consequence(one.name, fact, getattr(was, fact), getattr(one, fact))

    def _amended(self, before: Event) -> Event | None:
        old = parse(before.command, stored=True)
        if self._amend.options.get("drop"):
            self.changed = what_changed(old, None)
            return None
        command = amended(old, self._amend.options["change"])
        given = [die for die in command.typed if die not in old.typed]
        after = self._decide(before, command, given)
        if isinstance(after, Refused):
            after.step = before.step
            raise after
        self.changed = what_changed(old, parse(after.command, stored=True))
        self._account_for([die for die in given if not _was_rolled(die, after)], old, after)
        return after

    def _account_for(self, unused: list[Typed], old: Command, after: Event) -> None:
        """A die that wasn't rolled is named, or is refused if the amend is nothing else."""
        if not unused or after.declared:  # whose dice wait for the round
            return
        spelt = " ".join(map(translated_die, unused))
        message, new = (
            _("This step has no use for {dice}.", dice=spelt),
            parse(after.command, stored=True),
        )
        if new.line == old.line and {*new.typed} <= {*old.typed, *unused}:
            refusal = Refused("bad-dice", message, _("Nothing was amended."))
            refusal.step = after.step
            raise refusal
        self._remarks.append(message)

    def _again(self, before: Event) -> Event | None:
        command, now = parse(before.command, stored=True), self._history.state
        if isinstance(command, Next) and (who := self._lost_turn(before)):
            self._remarks.append(_("{who} no longer has this turn.", who=who))
            return None
        try:
            command, gone = self._cast.follow(command, now)
        except Refused as refusal:
            return self._leave_out(before, refusal)
        after = self._decide(before, command, [])
        if isinstance(after, Refused):
            return self._leave_out(before, after)
        self._remarks += [_("{who} isn't in the fight.", who=name) for name in gone]
        return after

    def _leave_out(self, before: Event, refusal: Refused) -> Event | None:
        self._illegal.append(Difference(before, None, refusal.message))
        self._remarks = [refusal.message]
        return None

    # Dice

    def _decide(self, before: Event, command: Command, given: list[Typed]) -> Event | Refused:
        """The step's new event, or why it is illegal. Its old dice never make it so."""
        kept, rolls = self._old_dice(before, command, given)
        kept = self._set_aside(kept, self._sums_of_other_dice(command, kept, given, rolls))
        seat = before.seat if command.verb == before.type else None
        while True:
            if given or kept != command.typed:
                command = command.of(command.actor, command.options, kept).with_dice(*given)
            try:
                return self._table.happen(command, rolls, seat)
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
            self._remarks.append(_("{dice} no longer fits.", dice=" ".join(spelt)))
        return tuple(die for die in kept if die not in misfits)

    def _sums_of_other_dice(
        self, command: Command, kept: tuple[Typed, ...], given: list[Typed], rolls: Rolls
    ) -> list[Typed]:
        """One number may pass for any sum: a 4 on 1d6 is possible on 3d6, but wasn't rolled so."""
        sums = [die for die in kept if die.purpose in _AMOUNTS and len(die.faces) == 1]
        trial = command.of(command.actor, command.options, kept).with_dice(*given)
        if not (sums and (after := self._table.rehearse(trial, rolls))):
            return []
        was, now = _bare_dice(rolls), _bare_dice(after.rolls)
        changed = {purpose for purpose in was.keys() & now.keys() if was[purpose] != now[purpose]}
        return [die for die in sums if die.purpose in changed]

    def _old_dice(
        self, before: Event, command: Command, given: list[Typed]
    ) -> tuple[tuple[Typed, ...], Rolls]:
        """The dice that were typed and all that were rolled, in their rollers' present names."""
        typed, now = [die for die in command.typed if die not in given], self._history.state
        newcomers: dict[str, str | None] = {}
        if (typed or before.rolls) and joined(before):
            bare = command.of(command.actor, command.options)
            newcomers = match_newcomers(before, self._table.rehearse(bare, ()))

        def roller(name: str) -> str | None:
            if not name:  # the GM
                return name
            found = self._cast.of(name, now)
            return newcomers.get(name, found if found in now.combatants else None)

        owners = [(die, die.who and roller(die.who)) for die in typed]
        kept = (die._replace(who=who) for die, who in owners if who or not die.who)
        rollers = [(roll, roller(roll.who)) for roll in before.rolls]
        rolls = (roll._replace(who=who) for roll, who in rollers if who is not None)
        return tuple(kept), tuple(rolls)

    def _misfits(self, command: Command, kept: tuple[Typed, ...], rolls: Rolls) -> list[Typed]:
        """The old dice without which a refused command is legal: one if that will do, or all."""

        def is_legal_without(*dice: Typed) -> bool:
            rest = tuple(die for die in command.typed if die not in dice)
            trial = command.of(command.actor, command.options, rest)
            return self._table.rehearse(trial, rolls) is not None

        standing = [die for die in kept if die in command.typed]
        if not (standing and is_legal_without(*standing)):
            return []
        return next(([die] for die in standing if is_legal_without(die)), standing)

    # Turns. B9 skips the fallen, so felling, saving or adding someone would shift every later one.

    def _lost_turn(self, before: Event) -> str | None:
        """Whoever this `next` ended the turn of, if they no longer get that turn."""
        then, now = self._old_state_after(before.step - 1), self._history.state
        who = then.turn and self._cast.of(then.turn, now)
        if who and (who == now.turn or self._has_turns(now, who)):
            return None
        return who or then.turn

    def _pass_new_turns(self, before: Event) -> Event | None:
        """Pass the turns of those who had none here. Returns the last `next`, if this was one."""
        then, now = self._old_state_after(before.step), self._history.state
        if then.turn is None or now.turn == self._cast.of(then.turn, now):
            return None
        able = [name for name in then.combatants if self._has_turns(then, name)]
        had_turns = {self._cast.of(name, now) for name in (then.turn, *able)}
        passed: list[str] = []
        last = None
        while (name := self._history.state.turn) and name not in (*had_turns, *passed):
            if isinstance(event := self._decide(before, Next(), []), Refused):
                break
            passed, last = [*passed, name], event
        if passed:
            self._remarks.append(_("A turn is passed for: {names}.", names=", ".join(passed)))
        return last if before.type == Next.verb else None

    def _has_turns(self, state: State, name: str) -> bool:
        one = state.combatants.get(name)
        return one is not None and not has_fallen(one, self._table.header.rules)

    def _old_state_after(self, step: int) -> State:
        events = self._old_line[self._old_state.step + 1 - self._first : step + 1 - self._first]
        self._old_state = travel(self._history.records, self._old_state, (), events)
        return self._old_state


def _bare_dice(rolls: Rolls) -> dict[str, tuple[int, int]]:
    return {it.purpose: (dice(it.dice).number, dice(it.dice).high) for it in rolls if it.typed}


def _passes_the_turn(event: Event) -> bool:
    return any(change.path == ("turn",) and change.new for change in event.changes)


def _was_rolled(die: Typed, event: Event) -> bool:
    if die.purpose == "initiative" and any(it.path[-1] == "initiative_die" for it in event.changes):
        return True  # G3: it is kept for `start`
    purposes = (die.purpose, "roll") if die.purpose == "vs" else (die.purpose,)
    rolls = [roll for roll in event.rolls if roll.typed and roll.purpose in purposes]
    return any(die.faces[: len(roll.faces)] == roll.faces[: len(die.faces)] for roll in rolls)


def _outcome(event: Event) -> tuple[object, ...]:
    """What came of an event, apart from where it stands in the log and what came before it."""
    triggers = tuple((change.path, change.trigger) for change in event.changes if change.trigger)
    saves = tuple(check.who for check in event.checks if check.kind == "save")
    remarks = tuple(remark for remark in event.remarks if remark.kind != GENDER.kind)
    return event.type, event.success, event.actions, event.harm, remarks, triggers, saves
