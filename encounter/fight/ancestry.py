"""How a log's events descend from one another, across branches and amends."""

from bisect import bisect_left
from collections.abc import Iterator

from encounter.commands import parse
from encounter.events import Event
from encounter.log.records import Records


class Ancestry:
    """The family tree of the events that a log had when this was made."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._amends = [it for it, move in records.moves.items() if move["type"] == "amend"]
        self._copied: dict[int, dict[int, int]] = {}

    @property
    def parents(self) -> tuple[int, ...]:
        """For each record's number, the id of the event before it, if the record is an event."""
        return tuple(self._records.parents)

    def first_telling(self, number: int) -> int:
        """The id that an event had when it was first played, before any amend replayed it."""
        while at := bisect_left(self._amends, number):
            if (amend := self._amends[at - 1]) not in self._copied:
                self._copied[amend] = dict(self._copies(amend))
            if number not in self._copied[amend]:
                break
            number = self._copied[amend][number]
        return number

    def _copies(self, amend: int) -> Iterator[tuple[int, int]]:
        """Pair each event of an amend with the one that it replays. A replay keeps its time."""
        records, move = self._records, self._records.moves[amend]
        line, at = [], records.head_and_tip(amend - 1)[0]
        while at > move["head"]:
            line.append(at)
            at = records.parents[at]
        last = amend + move.get("events", 0)
        old, new = (self._events(it) for it in (line[::-1], [*range(amend + 1, last + 1)]))
        options = parse(move["revision"], stored=True).options
        if options.get("drop"):
            del old[:1]
        elif options.get("insert"):
            inserted = int(bool(options["step"]))
            del new[inserted : inserted + 1]
        elif old and new:
            yield new.pop(0).id, old.pop(0).id
        place = 0
        for event in new:
            if event.type == "next" and place < len(old) and old[place].type != "next":
                continue  # the amend has passed a turn that it added
            alike = (it for it in range(place, len(old)) if _mark(old[it]) == _mark(event))
            if (found := next(alike, None)) is not None:
                place = found + 1
                yield event.id, old[found].id

    def _events(self, numbers: list[int]) -> list[Event]:
        return [*self._records.events(numbers, 1)]


def _mark(event: Event) -> tuple[int, str]:
    return event.time, event.type
