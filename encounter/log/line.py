"""Reading one part of every event, such as its checks, without working out any state."""

import os
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Any, NamedTuple, Self

from encounter.events import Event
from encounter.log import codec, frames
from encounter.log.file import LogFile, replaced
from encounter.log.history import History
from encounter.log.records import Records, damaged

_BATCH = 64  # events; what is unpacked for so few is freed before the collector looks at it

RowBatch = tuple[list[int], list[Sequence[Any]]]  # some events' rounds, and the rows of each
LineEnd = tuple[str, int]  # a fight's id, and the number of an event in it


class Selection(NamedTuple):
    """One part of many events. `rows` has each distinct row once, and `picks` indexes into it."""

    rounds: list[int]
    sizes: list[int]
    picks: list[int]
    rows: list[Any]

    @classmethod
    def of(cls, batches: Iterable[RowBatch]) -> Self:
        """Gather batches of rows. Most rows recur, so each is kept once."""
        part, known = cls([], [], [], []), defaultdict[Any, int](count().__next__)
        for rounds, rows in batches:
            part.rounds.extend(rounds)
            part.sizes.extend(map(len, rows))
            part.picks.extend(map(known.__getitem__, chain.from_iterable(rows)))
        return part._replace(rows=list(known))


class Line:
    def __init__(self, records: Records, numbers: list[int]) -> None:
        self.fight, self.steps = records.fight, len(numbers)
        self._records, self._numbers = records, numbers

    @classmethod
    def read(cls, path: str | os.PathLike[str], end: LineEnd | None = None) -> Self:
        """Read a log's current line of events or, given an `end`, the line that ends there."""
        file = LogFile(path)
        header, reading = file.read_first()
        records = Records(header.fight)
        records.take_in(reading, file.name)
        file.accept(reading)
        fight, head = end or (header.fight, records.head_and_tip()[0])
        if fight != header.fight or not records.is_event(head):
            raise replaced(file.name)
        return cls(records, History(records).way_to(head))

    @property
    def end(self) -> LineEnd:
        return self.fight, self._numbers[-1] if self._numbers else 0

    def events(self) -> Iterator[Event]:
        return self._records.events(self._numbers, 1)

    def only(self, steps: list[int]) -> "Line":
        """A line of just these steps, to read their parts."""
        return Line(self._records, [self._numbers[step - 1] for step in steps])

    def may_mention(self, word: str) -> bool:
        """A quick test: False if the word is nowhere in the log, and True if it may be."""
        return word.encode() in b"".join(self._records.interned.table)

    def part(self, name: str) -> Selection:
        """The `rolls`, `checks`, `harm`, `actions`, `remarks` or `changes` of every event."""
        try:
            part = Selection.of(self._unpacked(name))
            return part._replace(rows=codec.decode_part(name, self._records.interned, part.rows))
        except frames.UNPACK_ERRORS as error:
            deque(self.events(), maxlen=0)  # this names the very record
            raise damaged(error, self.end[1]) from None

    def _unpacked(self, part: str) -> Iterator[RowBatch]:
        changes, stories = self._records.changes, self._records.stories
        for start in range(0, self.steps, _BATCH):
            numbers = self._numbers[start : start + _BATCH]
            yield codec.unpack_part(
                part, (changes[number] for number in numbers), [stories[it] for it in numbers]
            )
