"""Amending: deciding a step and all after it again, with the same combatants and the same dice."""

from collections.abc import Iterator

import attrs

from encounter.commands import Command, Next, Start, Typed, parse
from encounter.errors import Refused
from encounter.events import Event
from encounter.fight.ambush import caught_out, newest_first
from encounter.fight.amend_report import AmendedStep, Consequence, IllegalSteps, what_changed
from encounter.fight.counterparts import Counterparts
from encounter.fight.new_dice import NewDice
from encounter.fight.old_dice import AmendHost, OldDice
from encounter.fight.old_places import for_its_size, with_old_places
from encounter.fight.stored_steps import StoredSteps
from encounter.fight.wound_names import WoundNames
from encounter.fight.wound_origins import wounded_in
from encounter.grammar.amend_change import amended
from encounter.grammar.translation import translated_die
from encounter.log.folding import travel
from encounter.model.frozen import altered
from encounter.model.machines import COMBATANT_MACHINES
from encounter.model.state import State
from encounter.rules.engine.harm import without_purpose
from encounter.rules.engine.scene import has_fallen
from encounter.story.parts import Roll, without_working
from encounter.story.phrases import GENDER
from encounter.wording.language import _


class Retelling:
    """Carries out an amend by replaying the events numbered in `old_line`, with the correction."""

    def __init__(self, table: AmendHost, amend: Command, old_line: list[int]) -> None:
        self._table, self._history, self._amend = table, table.history, amend
        self._old_line, self._old_state = old_line, table.history.state
        self._first = self._old_state.step + 1
        self._cast, self._new_dice = Counterparts(self._old_state), NewDice(amend)
        self._wounds = WoundNames(self._old_state, self._cast, table.header.rules)
        self._remarks: list[str] = []
        self._dice = OldDice(table, self._cast, self._new_dice, self._remarks.append)
        self._stored = StoredSteps(table, self._cast, self._dice, self._remarks.append)
        self._illegal: list[AmendedStep] = []
        self.changed = ""
        self.renamed: dict[str, str] = {}
        self.differences: list[AmendedStep] = []

    def play(self) -> None:
        inserts = self._amend.options.get("insert") and "change" in self._amend.options
        for before in self._history.records.events(self._old_line, self._first):
            self._remarks.clear()
            is_first = before.step == self._amend.options["step"]
            if before.step == 1 and not self._amend.options["step"]:
                self._insert(before)
            after = self._amended(before) if is_first and not inserts else self._again(before)
            retold = self._cast.retold(before)
            self.renamed |= self._cast.see(before, after)
            if wounded_in(before):
                self._wounds.old.see(before, self._old_state_after(before.step), before.id)
            if after:
                self._wounds.new.see(after, self._history.state, before.id)
            if after and any(it.path == ("turn",) and it.new for it in after.changes):
                after = self._pass_new_turns(before) or after
            alike = (before, retold, self._cast.retold(before))
            anew = _rolled_anew(after, alike) if after else ()
            if self._remarks or anew or not after or _outcome(after) not in map(_outcome, alike):
                self.differences.append(AmendedStep(before, after, " ".join(self._remarks), anew))
            if is_first and inserts:
                self._insert(before)
        self._new_dice.require_all_used()
        if self._illegal and not self._amend.options.get("skip"):
            raise IllegalSteps.of(self._illegal, self._amend)

    def consequences(self, then: State) -> Iterator[Consequence]:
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
        if command.verb == old.verb == "map":
            command = for_its_size(self._table, self._cast, before, self._old_state, command)
        given = [die for die in command.typed if die not in old.typed]
        kept = (
            None if given else self._stored.keep(before, self._old_state, command, is_amended=True)
        )
        after = kept or self._dice.decide(before, command, given)
        if isinstance(after, Refused):
            after.step = before.step
            raise after
        self.changed = what_changed(old, parse(after.command, stored=True))
        self._account_for([die for die in given if not _was_rolled(die, after)], old, after)
        return after

    def _insert(self, before: Event) -> None:
        command = parse(self._amend.options["change"])
        blank = altered(before, rolls=(), changes=(), seat=None)  # a new step has no old dice
        added = self._dice.decide(blank, command, [*command.typed])
        if isinstance(added, Refused):
            raise added
        self._cast.see(blank, added)
        self._wounds.new.see(added, self._history.state, -1)
        self.changed = _("Put in after it: {text}", text=added.text)

    def _account_for(self, unused: list[Typed], old: Command, after: Event) -> None:
        """Report typed dice that went unused, or refuse an amend that changes nothing else."""
        if not unused or after.declared:
            return
        spelt = " ".join(map(translated_die, unused))
        message = _("This step has no use for {dice}.", dice=spelt)
        new = parse(after.command, stored=True)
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
        then = self._old_state_after(before.step - 1)
        try:
            command, gone = self._cast.follow(self._wounds.follow(command, then, now), now)
        except Refused as refusal:
            return self._leave_out(before, refusal)
        if isinstance(command, Start):
            command = self._with_new_surprise(before, then, command)
        elif command.verb == "map":
            command = with_old_places(self._table, self._cast, before, then, command)
        kept = self._stored.keep(before, then, command)
        after = kept or self._dice.decide(before, command, [])
        if isinstance(after, Refused):
            return self._leave_out(before, after)
        self._remarks += [_("{who} isn't in the fight.", who=name) for name in gone]
        return after

    def _with_new_surprise(self, before: Event, then: State, start: Start) -> Command:
        """Update who is surprised in `start`, if the amend changed who failed the ambush check."""
        history, now = self._history, self._history.state
        old_line = [*history.line[: self._first], *self._old_line][: before.step]
        old = caught_out(newest_first(history.records, old_line), then) or ()
        new = caught_out(newest_first(history.records, history.line[: now.step + 1]), now) or ()
        failed = {self._cast.of(name, now) for name in old} - {None}
        if failed == set(new):
            return start
        is_ambush = failed or any(one.hidden for one in then.combatants.values())
        if is_ambush and failed == set(start.surprised):
            return attrs.evolve(start, surprised=new)
        self._remarks.append(_("Who is surprised stays as it was."))
        return start

    def _leave_out(self, before: Event, refusal: Refused) -> Event | None:
        self._illegal.append(AmendedStep(before, None, refusal.message))
        self._remarks[:] = [refusal.message]
        return None

    # The fallen get no turns (B9), so an amend can add or remove a combatant's turns.

    def _lost_turn(self, before: Event) -> str | None:
        """Whose turn the old `next` event `before` ended, if the amend has removed that turn."""
        then, now = self._old_state_after(before.step - 1), self._history.state
        who = then.turn and self._cast.of(then.turn, now)
        if who and (who == now.turn or self._has_turns(now, who)):
            return None
        return who or then.turn

    def _pass_new_turns(self, before: Event) -> Event | None:
        """Pass each turn that the amend added, by playing `next`. Return the last such event."""
        then, now = self._old_state_after(before.step), self._history.state
        if then.turn is None or now.turn == self._cast.of(then.turn, now):
            return None
        able = [name for name in then.combatants if self._has_turns(then, name)]
        had_turns = {self._cast.of(name, now) for name in (then.turn, *able)}
        passed: list[str] = []
        last = None
        while (name := self._history.state.turn) and name not in (*had_turns, *passed):
            if isinstance(event := self._dice.decide(before, Next(), []), Refused):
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


def _was_rolled(die: Typed, event: Event) -> bool:
    if die.purpose == "initiative" and any(it.path[-1] == "initiative_die" for it in event.changes):
        return True  # G3: an initiative die stored for `start` counts as used
    purposes = (die.purpose, "roll") if die.purpose == "vs" else (die.purpose,)
    rolls = [roll for roll in event.rolls if roll.typed and roll.purpose in purposes]
    return any(die.faces[: len(roll.faces)] == roll.faces[: len(die.faces)] for roll in rolls)


def _rolled_anew(after: Event, tellings: tuple[Event, ...]) -> tuple[Roll, ...]:
    old = {(it.who, it.purpose, it.faces) for event in tellings for it in event.rolls}
    return tuple(it for it in after.rolls if (it.who, it.purpose, it.faces) not in old)


def _outcome(event: Event) -> tuple[object, ...]:
    """An event's results, for comparing it across an amend: success, actions, harm and so on."""
    triggers = tuple((change.path, change.trigger) for change in event.changes if change.trigger)
    saves = tuple(check.who for check in event.checks if check.kind == "save")
    remarks = tuple(without_purpose(it) for it in event.remarks if it.kind != GENDER.kind)
    harm = without_working(event).harm
    return event.type, event.success, event.actions, harm, remarks, triggers, saves
