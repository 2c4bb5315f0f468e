"""Carrying out commands on a history in memory: adding events, undo, redo, switch and amend."""

import time
from collections.abc import Callable
from typing import TypeVar

from encounter.commands import Command, Mark, Redo, Revision, Switch, Typed, Undo
from encounter.errors import EncounterError, Refused, no_such_step, try_this
from encounter.events import Event
from encounter.fight.amend_report import Amendment
from encounter.log.header import Header
from encounter.log.history import History
from encounter.log.leaps import Leap, Position
from encounter.log.records import HeadMove
from encounter.model.dice import dice
from encounter.model.facts import OutOfRange
from encounter.model.frozen import altered
from encounter.model.state import State
from encounter.rules import Luck, Stamp, decide, preview
from encounter.rules.decide import Preview
from encounter.rules.engine.names import pick, resolve_names
from encounter.story.parts import Roll
from encounter.wording.language import _, plural, term
from encounter.wording.spelling import shown

T = TypeVar("T")


Result = Event | HeadMove | Amendment


class Session:
    """Carries out commands on a history in memory. The caller writes or discards the records."""

    def __init__(self, header: Header, history: History) -> None:
        self.header, self.history, self.records = header, history, history.records

    def perform(self, command: Command, seat: str | None = None) -> Result:
        if not isinstance(command, Revision):
            return self.happen(command, seat=seat)
        options = command.options
        match command:
            case Undo():
                return self._undo(options.get("distance"))
            case Redo():
                return self._redo(options.get("distance"))
            case Mark():
                return self._mark(options["name"])
            case Switch():
                return self._switch(options["name"])
        return self.amend(command)

    def happen(
        self,
        command: Command,
        recorded: tuple[Roll, ...] = (),
        seat: str | None = None,
        when: int | None = None,
    ) -> Event:
        """Decide a command and add its event. `when` keeps a replayed step's original time."""
        history = self.history
        command, number = self._in_full(command, history.state), self.records.last + 1
        event, state = self.decide(history.state, command, number, history.head, recorded, seat)
        if when is not None:
            event = altered(event, time=when)
        line = resolve_names(history.state, command).line if command.typed else event.command
        history.extend(event, line, state)
        return event

    def rehearse(self, command: Command, recorded: tuple[Roll, ...]) -> Event | None:
        """The event that a command would make now, or None if it would be refused."""
        played = self.try_on(self.history.state, command, recorded)
        return played if isinstance(played, Event) else None

    def try_on(
        self, state: State, command: Command, recorded: tuple[Roll, ...], seat: str | None = None
    ) -> Event | Refused:
        """Play a command on `state` without recording it, inventing any real dice needed."""
        number = self.records.last + 1
        while True:
            try:
                return self.decide(state, command, number, self.history.head, recorded, seat)[0]
            except Refused as refusal:
                if (need := refusal.need) is None:
                    return refusal
                die = dice(need.dice)
                faces = (die.low + 1,) * die.number
                command = command.with_dice(Typed(need.who, need.purpose, need.faces + faces))

    def decide(
        self,
        state: State,
        command: Command,
        number: int,
        parent: int,
        rolls: tuple[Roll, ...],
        seat: str | None = None,
    ) -> tuple[Event, State]:
        header = self.header
        luck = Luck(header.seed, number, rolls)
        stamp = Stamp(header.fight, parent, int(time.time()), seat)
        return self._consult(decide, state, command, header.rules, luck, stamp)

    def preview(self, state: State, command: Command) -> Preview:
        return self._consult(preview, state, self._in_full(command, state), self.header.rules)

    def _in_full(self, command: Command, state: State) -> Command:
        if command.options.get("ambush") is not True:
            return command
        from encounter.fight.ambush import newest_first, with_the_surprised

        lately = newest_first(self.records, self.history.line[: state.step + 1])
        return with_the_surprised(command, lately, state)

    def _consult(self, ruling: Callable[..., T], *arguments: object) -> T:
        """Call the rules, turning a crash into a refusal if the state came from a file.

        A file may hold a state that play can't reach. With no file, a crash is a bug, and is
        raised.
        """
        try:
            return ruling(*arguments)
        except OutOfRange as error:
            raise Refused("limit", _("That is past a limit: {why}.", why=error)) from None
        except EncounterError:
            raise
        except Exception as error:
            if not self.records.foreign:
                raise
            message = _("The rules can't be applied to the fight as it stands ({why}).")
            hint = _("`encounter verify --rules` shows whether its log was altered.")
            raise Refused("unplayable", message.format(why=shown(repr(error))), hint) from error

    def _move(self, kind: str, head: int, tip: int, **more: str) -> HeadMove:
        self.history.go(head, tip)
        number = self.records.add_move(type=kind, head=head, tip=tip, time=int(time.time()), **more)
        return self.records.move(number, self.history.state.step)

    def leap_to_undo(self) -> Leap | None:
        return self.history.tree.leaps.to_undo(Position(self.history.head, self.history.tip))

    def leap_to_redo(self) -> Leap | None:
        return self.history.tree.leaps.to_redo(Position(self.history.head, self.history.tip))

    def _undo(self, distance: int | str | None) -> HeadMove:
        """Undo `distance` steps or, given "turn" or "round", go back to where that began."""
        if distance is None and (leap := self.leap_to_undo()):
            return self._move("undo", *leap.start, revision=leap.revision)
        line, now, distance = self.history.line, self.history.state.step, distance or 1
        if isinstance(distance, str):
            distance = self._since_start_of(distance) if now else 0
        if not 0 < distance <= now:
            message = _("There is nothing to undo.")
            if now:
                message = plural(
                    "Only {count} step can be undone.", "Only {count} steps can be undone.", now
                )
            raise Refused("nothing-to-undo", message)
        return self._move("undo", line[now - distance], line[-1])

    def _since_start_of(self, unit: str) -> int:
        now = self.history.state.step
        for step in range(now - 1, 0, -1):
            if self._starts(unit, step):
                return now - step
        if self._starts(unit, now):
            return 1
        raise Refused("not-started", _("The rounds haven't started."), try_this("undo"))

    def _redo(self, distance: int | str | None) -> HeadMove:
        if distance is None and (leap := self.leap_to_redo()):
            return self._move("redo", *leap.end, revision=leap.revision)
        line, now, distance = self.history.line, self.history.state.step, distance or 1
        ahead = len(line) - 1 - now
        if isinstance(distance, str):
            starts = (step for step in range(now + 1, len(line)) if self._starts(distance, step))
            distance = next(starts, now + ahead) - now
        if not 0 < distance <= ahead:
            message = _("There is nothing to redo.")
            if ahead:
                message = plural(
                    "Only {count} step can be redone.", "Only {count} steps can be redone.", ahead
                )
            raise Refused("nothing-to-redo", message)
        return self._move("redo", line[now + distance], line[-1])

    def _starts(self, unit: str, step: int) -> bool:
        paths = [("round",), (unit,)]
        changes = self.records.event(self.history.line[step], step).changes
        return any(change.path in paths and change.new for change in changes)

    def _mark(self, name: str) -> HeadMove:
        if name.isdecimal():
            raise Refused("bad-name", _("A point's name can't be a number: those are branches."))
        return self._move("mark", self.history.head, self.history.tip, name=name)

    def _switch(self, word: str) -> HeadMove:
        history, tree = self.history, self.history.tree
        if word.isdecimal():
            if not 1 <= int(word) <= len(tree):
                message = _("There is no branch {number}; there are {count}.")
                raise Refused("no-branch", message.format(number=word, count=len(tree)))
            head = tip = tree.branch(int(word)).tip
        else:
            named = tree.marks()
            head = named[pick(word, named, "no-branch", _("No point is called '{name}'."))]
            on_this_line = history.step_on_line(head) is not None
            tip = history.tip if on_this_line else tree.branch(tree.owner(head)).tip
        return self._move("switch", head, tip, revision=str(Switch(word)))

    def amend(self, command: Command) -> Amendment:
        """Go back to before the step, and decide it and all after it again, with the same dice."""
        from encounter.fight.amending import Retelling

        options, history = command.options, self.history
        step, then, last = options["step"], history.state, len(history.line) - 1
        first = step or int(bool(options.get("insert")))  # step 0 inserts before the first
        if not 0 < first <= then.step:
            hint = try_this(f"redo {first - then.step}") if 0 < first <= last else ""
            raise no_such_step(step, then.step, hint)
        if ("change" in options) == bool(options.get("drop")):
            hint = try_this(f"amend {step} {_('KEY=VALUE')}", f"amend {step} --{term('drop')}")
            raise Refused("syntax", _("Give either a change or --drop."), hint)
        old_line, fork = history.line[first : then.step + 1], history.line[first - 1]
        source = history.tree.owner(history.tip)
        move = self._move("amend", fork, fork, revision=str(command))
        retelling = Retelling(self, command, old_line)
        retelling.play()
        self.records.moves[move.id]["events"] = self.records.last - move.id
        return Amendment(
            step=step,
            replayed=then.step - step,
            source=source,
            changed=retelling.changed,
            differences=tuple(retelling.differences),
            renamed=retelling.renamed,
            consequences=tuple(retelling.consequences(then)),
            undone=last - then.step,
        )
