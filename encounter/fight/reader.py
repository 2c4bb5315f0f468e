"""The read-only half of a `Fight`: its states, events, records and branches."""

import threading
from collections.abc import Collection, Iterable, Iterator
from typing import Self

from encounter.commands import Command, parse
from encounter.errors import Refused, no_such_step
from encounter.events import Event
from encounter.fight.ancestry import Ancestry
from encounter.fight.session import Session
from encounter.fight.waits import CalledOff, Waiting, Waits
from encounter.log.branches import Branch, Origin
from encounter.log.history import History
from encounter.log.journal import Journal
from encounter.log.line import Line
from encounter.log.pictures import find_picture
from encounter.log.records import HeadMove
from encounter.log.taken_back import TakenBack
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules.decide import Preview
from encounter.wording.language import _


class Reader:
    state: State
    """The fight as it stood after the last call on this object; see `refresh`."""

    last_record: int
    """The number of the newest record seen. Pass it as `expect=` to refuse a stale command."""

    def _begin(self, journal: Journal) -> Self:
        self.header = journal.header
        self._journal, self._records, self._history = journal, journal.records, journal.history
        self._session = Session(journal.header, journal.history)
        self._taken_back = TakenBack(journal.records)
        self._waits = Waits(self._session)
        self._mutex = threading.RLock()
        self._publish()
        return self

    def _publish(self) -> None:
        self.state, self.last_record = self._history.state, self._records.last
        self._waits.catch_up()

    def __repr__(self) -> str:
        where, state = self.path or "in memory", self.state
        return f"<Encounter {where}: step {state.step}, {len(state.combatants)} combatants>"

    def _repr_html_(self) -> str:
        return self.state._repr_html_()

    @property
    def rules(self) -> Rules:
        return self.header.rules

    @property
    def path(self) -> str | None:
        return self._journal.file.name if self._journal.file else None

    @property
    def last_step(self) -> int:
        """The number of the last step that a redo could reach."""
        with self._mutex:
            return len(self._history.line) - 1

    @property
    def can_undo(self) -> bool:
        return bool(self.state.step or self.revision_to_undo)

    @property
    def revision_to_undo(self) -> str | None:
        """The amend or switch that a plain undo would take back, if it wouldn't undo a step."""
        with self._mutex:
            leap = self._session.leap_to_undo()
            return leap.revision if leap else None

    @property
    def can_redo(self) -> bool:
        with self._mutex:
            return bool(self.state.step < self.last_step or self._session.leap_to_redo())

    @property
    def waits(self) -> tuple[Waiting, ...]:
        """The commands that are waiting for someone to roll a real die, oldest first."""
        with self._mutex:
            return self._waits.worded()

    @property
    def waiting(self) -> Waiting | None:
        """The newest of the `waits`."""
        return next(reversed(self.waits), None)

    @property
    def called_off(self) -> tuple[CalledOff, ...]:
        """The last few commands that were cancelled while waiting for a die, oldest first."""
        return self._waits.called_off

    @property
    def version(self) -> tuple[int, int]:
        """A value that changes with each record, and as commands start or stop awaiting dice."""
        return self.last_record, self._waits.version

    def times_asked(self, name: str) -> int:
        """How many times this object has asked a combatant to roll a real die."""
        return self._waits.asked[name]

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
        """The state after a step of the current branch; 0 is before the first step."""
        with self._mutex:
            return self._history.at(self._step(step))

    def _step(self, step: int | None) -> int:
        if step is not None and not 0 <= step < len(self._history.line):
            raise no_such_step(step, self.last_step)
        return self.state.step if step is None else step

    def events(self, first: int = 1, last: int | None = None) -> Iterator[Event]:
        """The events from one step to another: by default the whole fight as it now stands."""
        with self._mutex:
            first = max(first, 1)
            numbers = self._history.line[first : self._step(last) + 1]
        return self._records.events(numbers, first)

    def line(self) -> Line:
        """The events from step 1 to now, as a `Line`, which can decode just their checks, say."""
        with self._mutex:
            return Line(self._records, self._history.way_to(self._history.head))

    def records(self, after: int = 0) -> Iterator[Event | HeadMove]:
        """Everything written after a record, in the order written: undone events and undos too."""
        for number in range(after + 1, self.last_record + 1):
            with self._mutex:
                found = list(self._records.each([number]))
            yield from found

    def ancestry(self) -> Ancestry:
        with self._mutex:
            return Ancestry(self._records)

    def times_taken_back(self, names: Collection[str]) -> int:
        """How often a command or real die from these combatants' players has been undone."""
        with self._mutex:
            return self._taken_back.times(names)

    def moments(self, ids: Iterable[int]) -> Iterator[tuple[Event, State]]:
        """Events on any branch, by `id`, each with the state after it. Nothing is changed."""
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
        with self._mutex:
            return self._history.tree.owner(self._history.tip)

    def marks(self) -> dict[str, int]:
        """Each name that `mark` has given to a step, with the `id` of that step's event."""
        with self._mutex:
            return self._history.tree.marks()

    def marks_by_branch(self) -> dict[int, dict[str, int]]:
        """For each branch, the names that `mark` has given, with their step numbers."""
        with self._mutex:
            return self._history.tree.marks_by_branch()

    def picture(self, id: str) -> bytes:
        """A map's picture as WebP, by the id that a state has in `map_picture`."""
        with self._mutex:
            webp = find_picture(self._records.interned.table, id)
        if webp is None:
            raise Refused("no-picture", _("The log doesn't hold that picture."))
        return webp

    def preview(self, command: str | Command, step: int | None = None) -> Preview:
        """Is this command legal, and with which modifiers? It writes nothing and rolls nothing."""
        state = self.state if step is None else self.at(step)
        return self._session.preview(state, parse(command) if isinstance(command, str) else command)
