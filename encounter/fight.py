"""`Encounter`: one fight, in a file or in memory. Every front end goes through it."""

import os
import threading
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self, cast

from encounter.commands import Command, parse, table
from encounter.commands.parser import script_lines
from encounter.errors import DamagedLog, Refused
from encounter.events import Event
from encounter.log import branches, frames
from encounter.log.file import LogFile, Reading
from encounter.log.header import Header
from encounter.log.history import History
from encounter.log.records import HeadMove, Records
from encounter.model.state import State
from encounter.rulebook import Rules, read_rules
from encounter.rules import preview
from encounter.session import Amendment, Result, Session
from encounter.wording.language import _

if TYPE_CHECKING:
    from encounter.rules.decide import Preview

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

    def __init__(self, rules: Source = "standard", seed: int | None = None) -> None:
        self._begin(Header.new(read_rules(rules), seed), None)

    def _begin(self, header: Header, file: LogFile | None) -> None:
        self.header = header
        self._file = file
        self._records = Records(header.fight)
        self._history = History(self._records)
        self._session = Session(header, self._history)
        self._mutex = threading.RLock()
        self._publish()

    @classmethod
    def create(
        cls, path: Source, rules: Source = "standard", seed: int | None = None, script: Script = ()
    ) -> Self:
        """A new log. It never replaces a file, and a bad `script` leaves none behind."""
        fight = cls(rules, seed)
        fight.run(script)
        fight.save(path)
        return fight

    @classmethod
    def open(cls, path: Source) -> Self:
        """An existing log. Reading takes no lock, and needs no write access."""
        file = LogFile(path)
        reading = file.read()
        if not reading.bodies:
            raise DamagedLog(frames.fault(reading.tail) or _("the header is cut short"), 0, 0)
        fight = cls.__new__(cls)
        fight._begin(Header.read(reading.bodies[0], file.name), file)
        header = reading.bodies[:1]
        file.accept(Reading(0, header))
        fight._take_in(file, Reading(file.end, reading.bodies[1:], reading.tail))
        return fight

    def save(self, path: Source) -> None:
        """Write the whole fight to a new log, and keep it there from now on."""
        with self._mutex:
            bodies = [self._records.body(1, 0)] if self._records.last else []
            file = LogFile.create(path, [self.header.body, *bodies])
            self.close()
            self._file = file

    def copy(self, step: int | None = None, seed: int | None = None) -> Self:
        """A new fight in memory, with these rules and this line's events up to a step."""
        other = self.__class__.__new__(self.__class__)
        other._begin(Header.new(self.header.rules_data(), seed), None)
        with self._mutex:
            other._records.terms.table += self._records.terms.table
            other._records.adopt(self._records, self._history.line[1 : self._step(step) + 1])
        other._history.go(*other._records.head_and_tip())
        other._publish()
        return other

    def close(self) -> None:
        with self._mutex:
            if self._file:
                self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def rules(self) -> Rules:
        return self.header.rules

    @property
    def path(self) -> str | None:
        return self._file.name if self._file else None

    @property
    def last_step(self) -> int:
        """As far as a redo could go."""
        with self._mutex:
            return len(self._history.line) - 1

    # Changing the fight

    def do(self, command: str | Command, *, expect: int | None = None) -> Result:
        """Carry out one command. The result is an `Event`, unless it was `undo` or the like."""
        return self._write([(None, command)], expect)[0]

    def run(self, lines: Script, *, expect: int | None = None) -> list[Result]:
        """Carry out a script, given as its text or its lines: all or nothing, with one sync."""
        return self._write(script_lines(lines), expect)

    def undo(self, distance: int | str = 1, *, expect: int | None = None) -> HeadMove:
        """Go back so many steps, or to the start of the `"turn"` or `"round"`."""
        return cast(HeadMove, self.do(table.Undo(distance), expect=expect))

    def redo(self, distance: int | str = 1, *, expect: int | None = None) -> HeadMove:
        return cast(HeadMove, self.do(table.Redo(distance), expect=expect))

    def mark(self, name: str, *, expect: int | None = None) -> HeadMove:
        """Name the present step, for `switch`."""
        return cast(HeadMove, self.do(table.Mark(name), expect=expect))

    def switch(self, to: int | str, *, expect: int | None = None) -> HeadMove:
        """Go to the end of a branch, by its number, or to a named point."""
        return cast(HeadMove, self.do(table.Switch(to), expect=expect))

    def amend(
        self,
        step: int,
        change: str | Command | None = None,
        *,
        drop: bool = False,
        skip: bool = False,
        expect: int | None = None,
    ) -> Amendment:
        """Correct a step, on a new branch. `change` is options to merge, or a whole command."""
        command = table.Amend(step, change=change and str(change), drop=drop, skip=skip)
        return cast(Amendment, self.do(command, expect=expect))

    def _write(
        self, commands: Iterable[tuple[int | None, str | Command]], expect: int | None
    ) -> list[Result]:
        """Lock, catch up, decide, write, sync, and only then publish."""
        with self._mutex:
            file = self._file
            if file is None:
                return self._commit(commands, expect)
            file.lock()
            try:
                self._take_in(file, file.read(locked=True))
                return self._commit(commands, expect)
            finally:
                file.unlock()

    def _commit(
        self, commands: Iterable[tuple[int | None, str | Command]], expect: int | None
    ) -> list[Result]:
        records = self._records
        if expect is not None and expect != records.last:
            hint = _("Look at it again, then repeat the command.")
            raise Refused("stale", _("The fight has changed since you last saw it."), hint)
        before = self._savepoint()
        try:
            results = [self._perform(number, command) for number, command in commands]
            if results and self._file:
                self._file.append(records.body(*before[2:]))
        except BaseException:
            self._roll_back(*before)
            raise
        self._publish()
        return results

    def _perform(self, number: int | None, command: str | Command) -> Result:
        try:
            return self._session.perform(parse(command) if isinstance(command, str) else command)
        except Refused as refusal:
            refusal.line = number
            raise

    def _savepoint(self) -> tuple[int, int, int, int]:
        history, records = self._history, self._records
        return history.head, history.tip, records.last + 1, len(records.terms.table)

    def _roll_back(self, head: int, tip: int, first_record: int, first_term: int) -> None:
        if (head, tip) != (self._history.head, self._history.tip):
            self._history.go(head, tip)
        self._records.truncate(first_record, first_term)

    def _publish(self) -> None:
        self.state, self.last_record = self._history.state, self._records.last

    # Reading the fight

    def refresh(self) -> bool:
        """Take in what other programs have written. True if there was anything."""
        with self._mutex:
            seen = self.last_record
            if self._file:
                self._take_in(self._file, self._file.read())
            return self.last_record != seen

    def _take_in(self, file: LogFile, reading: Reading) -> None:
        if reading.bodies or reading.tail:
            before = self._savepoint()
            try:
                self._records.absorb(reading.bodies, reading.offset)
                if problem := frames.fault(reading.tail):
                    offset = reading.offset + frames.size_of(reading.bodies)
                    raise DamagedLog(problem, self._records.last + 1, offset)
                self._history.go(*self._records.head_and_tip())
            except BaseException:
                self._roll_back(*before)
                raise
            self._publish()
        file.accept(reading)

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
        return map(self._records.event, numbers, range(first, first + len(numbers)))

    def records(self, after: int = 0) -> Iterator[Event | HeadMove]:
        """Everything written after a record, in the order written: undone events and undos too."""
        for number in range(after + 1, self.last_record + 1):
            with self._mutex:
                found = list(self._records.each([number]))
            yield from found

    def branches(self) -> list[branches.Branch]:
        with self._mutex:
            return branches.branches(self._records)[0]

    @property
    def branch(self) -> int:
        """The number of the branch that the current line ends on."""
        with self._mutex:
            return branches.branches(self._records)[1][self._history.tip]

    def marks(self) -> dict[str, int]:
        """Each named point, with the `id` of its event."""
        with self._mutex:
            return branches.marks(self._records)

    def preview(self, command: str | Command, step: int | None = None) -> "Preview":
        """Is this command legal, and with which modifiers? It writes nothing and rolls nothing."""
        state = self.state if step is None else self.at(step)
        return preview(state, parse(command) if isinstance(command, str) else command, self.rules)

    def __reduce__(self) -> Any:
        raise TypeError("an open fight can't be pickled; send its state and rules, or its path")
