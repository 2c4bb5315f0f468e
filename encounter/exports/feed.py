"""A fight as a run of plain JSON records: all that it holds now, and then whatever is added.

Applying the `changes` of every record in turn always gives the fight's facts, undos included.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import attrs

from encounter.events import Event
from encounter.fight import Encounter
from encounter.log.history import START
from encounter.log.records import HeadMove
from encounter.model.facts import Change, Path
from encounter.model.frozen import made_of
from encounter.model.state import State
from encounter.views.differences import differences
from encounter.views.players import Players, Watch

Record = dict[str, Any]

POLL_SECONDS = 0.1
_NO_MOVE = {"head": None, "tip": None, "name": None, "revision": None}


def export(
    fight: Encounter, *, everything: bool = False, players: Players | None = None
) -> Iterator[Record]:
    """The fight as it stands. `everything` adds undone events and moves, except for players."""
    return _feed(fight, everything, players).news()


def follow(
    *fights: Encounter,
    everything: bool = False,
    players: Players | None = None,
    until: Callable[[], bool] = lambda: False,
) -> Iterator[Record]:
    """`export`, and then each record as it is written. `until` is asked whenever all is sent."""
    feeds = [_feed(fight, everything, players) for fight in fights]
    while True:
        for feed in feeds:
            feed.fight.refresh()
            yield from feed.news()
        if until():
            return
        time.sleep(POLL_SECONDS)


def _feed(fight: Encounter, everything: bool, players: Players | None) -> "_Feed | _PlayersFeed":
    return _PlayersFeed(fight, players) if players else _Feed(fight, everything)


class _Feed:
    """Knows where its reader stands: `_line` holds the id of the event at each step."""

    def __init__(self, fight: Encounter, everything: bool) -> None:
        self.fight, self._everything = fight, everything
        self._read = 0 if everything else None
        self._line = [0]
        self._sent = {0}

    def news(self) -> Iterator[Record]:
        if self._read is None:
            self._read, events = _as_it_stands(self.fight)
            yield from map(self._advance, events)
        elif self._everything and self._read < self.fight.last_record:
            standing = {event.id for event in self.fight.events()}
            for record in self._written():
                undone = record["id"] not in standing and "head" not in record
                yield record | {key: record.get(key) for key in _NO_MOVE} | {"undone": undone}
        else:
            yield from self._written()

    def _written(self) -> Iterator[Record]:
        for record in self.fight.records(self._read or 0):
            self._read = record.id
            if isinstance(record, Event):
                yield self._advance(record)
            else:
                yield from self._move(record)

    def _advance(self, event: Event) -> Record:
        self._line.append(event.id)
        self._sent.add(event.id)
        return event.to_dict()

    def _move(self, move: HeadMove) -> Iterator[Record]:
        """A reader is never sent to an event that it hasn't had: those are sent on the way."""
        unsent, known = self._leading_to(move.head, lambda event: event.id in self._sent)
        if unsent:
            if known != self._line[-1]:
                yield self._jump(attrs.evolve(move, head=known, step=unsent[0].step - 1))
            yield from map(self._advance, unsent)
        yield self._jump(move)

    def _jump(self, move: HeadMove) -> Record:
        line, left = self._line, self._line[-1]
        onward, _fork = self._leading_to(move.head, lambda e: line[e.step : e.step + 1] == [e.id])
        shared = move.step - len(onward)
        changes = _net(map(self._event, line[shared + 1 :]), onward)
        line[shared + 1 :] = [event.id for event in onward]
        return _move_record(move, left, self._event(move.head).round if move.head else 0, changes)

    def _leading_to(self, head: int, reached: Callable[[Event], bool]) -> tuple[list[Event], int]:
        """The events up to `head` that come after the last one `reached`, and that one's id."""
        events = []
        while head and not reached(event := self._event(head)):
            events.append(event)
            head = event.parent
        return events[::-1], head

    def _event(self, number: int) -> Event:
        event = next(self.fight.records(number - 1))
        assert isinstance(event, Event)
        return event


class _PlayersFeed:
    """The players get only the line that stands: what the GM took back may be a secret."""

    def __init__(self, fight: Encounter, players: Players) -> None:
        self.fight, self._players = fight, players
        self._read = 0
        self._watch: Watch | None = None
        self._sent: list[tuple[int, int]] = []  # a fingerprint of each event that they have

    def news(self) -> Iterator[Record]:
        if self._watch is None:
            yield from self._start_over(None)
            return
        fresh = list(self.fight.records(self._read))
        events = [record for record in fresh if isinstance(record, Event)]
        # A `hide` can reach back to the `add` before it; see `Watch`.
        if turns := [it for it in fresh if isinstance(it, HeadMove) or it.type == "hide"]:
            yield from self._start_over(turns[-1])
        elif events:
            self._read = events[-1].id
            yield from map(self._advance, filter(None, map(self._watch.see, events)))

    def _advance(self, event: Event) -> Record:
        self._sent.append(_fingerprint(event))
        return event.to_dict()

    def _start_over(self, cause: Event | HeadMove | None) -> Iterator[Record]:
        """Take back what they have that no longer stands, and send what does from there on."""
        had = self._watch
        self._watch = watch = Watch(self._players, self.fight.events())
        self._read, events = _as_it_stands(self.fight)
        seen = filter(None, map(watch.see, events))
        kept, view, first_new = 0, START, []
        for event in seen:
            if self._sent[kept : kept + 1] != [_fingerprint(event)]:
                first_new.append(event)
                break
            kept, view = kept + 1, watch.view
        if had and cause and kept < len(self._sent):
            del self._sent[kept:]
            yield self._retraction(cause, had, view)
        yield from map(self._advance, first_new)
        yield from map(self._advance, seen)

    def _retraction(self, cause: Event | HeadMove, had: Watch, view: State) -> Record:
        head = self._sent[-1][0] if self._sent else 0
        move = HeadMove(cause.fight, cause.id, "undo", head, head, view.step, cause.time)
        return _move_record(move, had.head, view.round, differences(had.view, view))


def _fingerprint(event: Event) -> tuple[int, int]:
    return event.id, hash(event.changes)


def _as_it_stands(fight: Encounter) -> tuple[int, Iterator[Event]]:
    """The last record and the line that it leaves, even while another thread writes."""
    while True:
        last, events = fight.last_record, fight.events()
        if last == fight.last_record:
            return last, events


def _net(undone: Iterable[Event], done: Iterable[Event]) -> list[Change]:
    """One change for each fact that differs after taking back some events and doing others."""
    net: dict[Path, Change] = {}
    for event in undone:
        for path, old, new, _trigger in event.changes:
            net[path] = Change(path, new, net[path].new if path in net else old)
    for event in done:
        for path, old, new, _trigger in event.changes:
            net[path] = Change(path, net[path].old if path in net else old, new)
    return [change for change in net.values() if change.old != change.new]


def _move_record(move: HeadMove, left: int, round_number: int, changes: list[Change]) -> Record:
    """With every key that an event has, so that a table of both needs no schema."""
    fields = attrs.asdict(move) | {"parent": left, "round": round_number, "command": move.type}
    fields |= dict.fromkeys(("rolls", "checks", "harm", "actions", "remarks"), ())
    fields |= {"forced": False, "changes": changes}
    blank = made_of(Event, {name: fields.get(name) for name in attrs.fields_dict(Event)})
    return blank.to_dict() | move.to_dict()
