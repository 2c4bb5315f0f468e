"""`Encounter`: one fight, in a file or in memory. Every front end goes through it."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self, overload

from encounter.commands import Amend, Command, Mark, Redo, Switch, Undo, parse
from encounter.errors import Refused
from encounter.events import Declared, Event
from encounter.fight.amend_report import Amendment
from encounter.fight.rules_source import RulesSource, rules_from
from encounter.fight.script_rules import obeying, rules_of
from encounter.fight.session import Result, Session
from encounter.grammar.fields import Thrown
from encounter.grammar.keywords import as_typed
from encounter.grammar.kinds import Act, E, Step
from encounter.grammar.parser import script_lines
from encounter.grammar.revisions import new_dice
from encounter.log.branches import Branch, Origin
from encounter.log.header import Header
from encounter.log.history import History
from encounter.log.journal import Journal
from encounter.log.records import HeadMove, Records
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules.decide import Preview
from encounter.wording.language import _

Source = str | os.PathLike[str]
Script = str | Iterable[str | Command]


class Encounter:
    """`Encounter(...)` is a fight in memory; `create` and `open` give one that is kept in a log.

    Each call that changes the fight is all or nothing, and is on disk before it returns. One
    object can be shared between threads, and one log between programs.
    """

    state: State
    """The fight as it stood after the last call on this object; see `refresh`."""

    last_record: int
    """The number of the newest record seen. Pass it as `expect=` to refuse a stale command."""

    def __init__(self, rules: RulesSource = "standard", seed: int | None = None) -> None:
        self._begin(Journal(Header.new(rules_from(rules), seed)))

    def _begin(self, journal: Journal) -> Self:
        self.header = journal.header
        self._journal, self._records, self._history = journal, journal.records, journal.history
        self._session = Session(journal.header, journal.history)
        self._mutex = threading.RLock()
        self._publish()
        return self

    @classmethod
    def create(
        cls,
        path: Source,
        rules: RulesSource | None = None,
        seed: int | None = None,
        script: Script = (),
    ) -> Self:
        """A new log. It never replaces a file, and a bad `script` leaves none behind.

        Without `rules` it has those that the script names, or else the standard ones.
        """
        if rules is None:
            script = script if isinstance(script, str) else list(script)
            text = script if isinstance(script, str) else "\n".join(map(str, script))
            rules = named.data if (named := rules_of(text)) else "standard"
        fight = cls(rules, seed)
        fight.run(script)
        fight.save(path)
        return fight

    @classmethod
    def open(cls, path: Source) -> Self:
        """An existing log. Reading takes no lock, and needs no write access."""
        return cls.__new__(cls)._begin(Journal.open(path))

    def save(self, path: Source) -> None:
        """Write the whole fight to a new log, and keep it there from now on."""
        with self._mutex:
            self._journal.save(path)

    def copy(self, step: int | None = None, seed: int | None = None) -> Self:
        """A new fight in memory, with these rules and this line's events up to a step."""
        header = Header.new(self.header.rules_data(), seed)
        records = Records(header.fight)
        with self._mutex:
            records.interned.table += self._records.interned.table
            records.adopt(self._records, self._history.line[1 : self._step(step) + 1])
        return self.__new__(type(self))._begin(Journal(header, records))

    def close(self) -> None:
        with self._mutex:
            self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def rules(self) -> Rules:
        return self.header.rules

    @property
    def path(self) -> str | None:
        return self._journal.file.name if self._journal.file else None

    @property
    def last_step(self) -> int:
        """As far as a redo could go."""
        with self._mutex:
            return len(self._history.line) - 1

    @property
    def can_undo(self) -> bool:
        with self._mutex:
            return bool(self.state.step or self._session.leap_to_undo())

    @property
    def can_redo(self) -> bool:
        with self._mutex:
            return bool(self.state.step < self.last_step or self._session.leap_to_redo())

    # Changing the fight

    @overload
    def do(self, command: Act[E], *, expect: int | None = None) -> E | Declared: ...
    @overload
    def do(self, command: Step[E], *, expect: int | None = None) -> E: ...
    @overload
    def do(self, command: Amend, *, expect: int | None = None) -> Amendment: ...
    @overload
    def do(
        self, command: Undo | Redo | Mark | Switch, *, expect: int | None = None
    ) -> HeadMove: ...
    @overload
    def do(self, command: str | Command, *, expect: int | None = None) -> Result: ...
    def do(self, command: str | Command, *, expect: int | None = None) -> Result:
        """Carry out one command. The result is an `Event`, unless it was `undo` or the like."""
        return self._write([(None, command)], expect)[0]

    def run(self, lines: Script, *, expect: int | None = None) -> list[Result]:
        """Carry out a script, given as its text or its lines: all or nothing, with one sync."""
        return self._write(script_lines(obeying(lines, self.header)), expect)

    def undo(self, distance: int | str | None = None, *, expect: int | None = None) -> HeadMove:
        """Take back the last thing done: a step, an amend or a switch.

        With a `distance`, go back so many steps, or to the start of the `"turn"` or `"round"`.
        """
        return self.do(Undo(distance=distance), expect=expect)

    def redo(self, distance: int | str | None = None, *, expect: int | None = None) -> HeadMove:
        return self.do(Redo(distance=distance), expect=expect)

    def mark(self, name: str, *, expect: int | None = None) -> HeadMove:
        """Name the present step, for `switch`."""
        return self.do(Mark(name), expect=expect)

    def switch(self, to: int | str, *, expect: int | None = None) -> HeadMove:
        """Go to the end of a branch, by its number, or to a named point."""
        return self.do(Switch(to), expect=expect)

    def amend(
        self,
        step: int,
        change: str | Command | None = None,
        *,
        drop: bool = False,
        skip: bool = False,
        dice: Mapping[str, Thrown] | None = None,
        expect: int | None = None,
    ) -> Amendment:
        """Correct a step, on a new branch. `change` is options to merge, or a whole command.

        `dice` are the real dice that it newly needs, as `{"Marta.save": [4, 3]}`.
        """
        command = Amend(step, str(change) if change else None, drop=drop, skip=skip)
        if dice:
            command = command.with_dice(*new_dice(*as_typed(Amend.grammar, (), dict(dice))[1:]))
        return self.do(command, expect=expect)

    def _write(
        self, commands: Iterable[tuple[int | None, str | Command]], expect: int | None
    ) -> list[Result]:
        """The state is published only once the write is on disk, or has been taken back."""

        def perform_all() -> list[Result]:
            if expect is not None and expect != self._records.last:
                hint = _("Look at it again, then repeat the command.")
                raise Refused("stale", _("The fight has changed since you last saw it."), hint)
            return [self._perform(number, command) for number, command in commands]

        with self._mutex:
            try:
                return self._journal.write(perform_all)
            finally:
                self._publish()

    def _perform(self, number: int | None, command: str | Command) -> Result:
        try:
            return self._session.perform(parse(command) if isinstance(command, str) else command)
        except Refused as refusal:
            refusal.line = number
            raise

    def _publish(self) -> None:
        self.state, self.last_record = self._history.state, self._records.last

    # Reading the fight

    def refresh(self) -> bool:
        """Take in what other programs have written. True if there was anything."""
        with self._mutex:
            seen = self.last_record
            try:
                self._journal.catch_up()
            finally:
                self._publish()
            return self.last_record != seen

    def at(self, step: int) -> State:
        """The state after a step of the current line; 0 is before the first."""
        with self._mutex:
            return self._history.at(self._step(step))

    def _step(self, step: int | None) -> int:
        if step is not None and not 0 <= step < len(self._history.line):
            message = _("There is no step {step}; the last is {last}.")
            raise Refused("no-step", message.format(step=step, last=self.last_step))
        return self.state.step if step is None else step

    def events(self, first: int = 1, last: int | None = None) -> Iterator[Event]:
        """The events from one step to another: by default the whole fight as it now stands."""
        with self._mutex:
            first = max(first, 1)
            numbers = self._history.line[first : self._step(last) + 1]
        return self._records.events(numbers, first)

    def records(self, after: int = 0) -> Iterator[Event | HeadMove]:
        """Everything written after a record, in the order written: undone events and undos too."""
        for number in range(after + 1, self.last_record + 1):
            with self._mutex:
                found = list(self._records.each([number]))
            yield from found

    def moments(self, ids: Iterable[int]) -> Iterator[tuple[Event, State]]:
        """Events on any branch, by `id`, each with the state after it. The fight stays put."""
        visitor = History(self._records)
        for number in ids:
            with self._mutex:
                if not (number and self._records.is_event(number)):
                    raise Refused("no-step", _("Record {number} isn't an event.", number=number))
                visitor.go(number, number)
                event = self._records.event(number, visitor.state.step)
            yield event, visitor.state

    def branches(self) -> list[Branch]:
        with self._mutex:
            tree = self._history.tree
            return [tree.branch(number) for number in range(1, len(tree) + 1)]

    def origin(self, branch: Branch) -> Origin | None:
        """The amend that began a branch, if one did."""
        with self._mutex:
            return self._history.tree.origin(branch)

    @property
    def branch(self) -> int:
        """The number of the branch that the current line ends on."""
        with self._mutex:
            return self._history.tree.owner(self._history.tip)

    def marks(self) -> dict[str, int]:
        """Each named point, with the `id` of its event."""
        with self._mutex:
            return self._history.tree.marks()

    def marks_by_branch(self) -> dict[int, dict[str, int]]:
        """For each branch that has named points, their steps."""
        with self._mutex:
            return self._history.tree.marks_by_branch()

    def preview(self, command: str | Command, step: int | None = None) -> Preview:
        """Is this command legal, and with which modifiers? It writes nothing and rolls nothing."""
        state = self.state if step is None else self.at(step)
        return self._session.preview(state, parse(command) if isinstance(command, str) else command)

    def __reduce__(self) -> Any:
        raise TypeError("an open fight can't be pickled; send its state and rules, or its path")
