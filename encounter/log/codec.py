"""An event as two runs of bytes: its changes, which a replay folds, and its story, which it skips.

`events/README.md` describes the layout for other tools.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgpack

from encounter import limits
from encounter.events import Event
from encounter.log.frames import UNPACK_ERRORS, objects_in
from encounter.log.header import END
from encounter.log.interning import Interned, plain_text
from encounter.model.facts import Change, Inconsistent
from encounter.model.frozen import made_of
from encounter.story.parts import Action, Check, Harm, Roll
from encounter.wording.language import _

LATEST_TIME = 2**34
_ROLLS_KEPT = 4096
_new = tuple.__new__  # a named tuple, without the cost of its constructor
_HARMLESS = frozenset([int, bool, type(None)])

Stored = tuple[int, int, bytes, bytes]  # an event's id, parent, changes and story


def encode(event: Event, line: str, interned: Interned) -> tuple[bytes, bytes]:
    """`line` is the command without its typed dice: the part that recurs."""
    number, pack = interned.number, msgpack.Packer().pack
    changes = b"".join([pack((number(path), *rest)) for path, *rest in event.changes])
    outcome = (event.success, event.metres, event.forced, event.declared)
    story = (
        event.time,
        event.round,
        number((event.type, line, event.actor, event.target, *outcome)),
        event.command[len(line) :],
        [(number(roll[:4]), *roll.faces) for roll in event.rolls],
        [(number(check[:10]), check.total, *check.dice) for check in event.checks],
        [(number(harm[:7]), *harm[7:]) for harm in event.harm],
        [(number(a[:7]), *(() if a.total is None else a[7:])) for a in event.actions],
        [number(remark) for remark in event.remarks],
    )
    return changes, pack(story)


class _Rolls(dict[tuple[int, ...], Roll]):
    """Rolls by their rows. A die has few faces, so most rows recur."""

    def __init__(self, interned: Interned) -> None:
        self._interned = interned

    def __missing__(self, row: tuple[int, ...]) -> Roll:
        if type(sum(row)) is not int:
            raise Inconsistent(_("it holds an impossible number"))
        roll = _new(Roll, self._interned.rolls[row[0]] + (row[1:],))
        return self.setdefault(row, roll) if len(self) < _ROLLS_KEPT else roll


def decode(fight: str, interned: Interned, stored: Iterable[Stored], step: int) -> Iterator[Event]:
    """Events that follow one another from a step.

    This is the inner loop of every export: hence the plain loops, and tuples made directly.
    """
    unpacker = msgpack.Unpacker(
        read_size=1024,
        max_buffer_size=limits.LOG_FILE,
        use_list=False,
        max_array_len=limits.LIST,
        max_map_len=limits.LIST,
    )
    feed, unpack = unpacker.feed, unpacker.unpack
    roll, remark = _Rolls(interned).__getitem__, interned.remarks.__getitem__
    deeds, paths = interned.deeds, interned.paths
    check_heads, harm_heads, action_heads = interned.checks, interned.harm, interned.actions
    for number, parent, packed_changes, story in stored:
        feed(story + packed_changes + END)  # running dry would cost an exception each time
        told = unpack()[:9]
        time, round_number, deed, typed, rolls, check_rows, harm_rows, action_rows, remarks = told
        kind, shared = deeds[deed]
        fields = shared.copy()
        numbers = time + round_number
        if rolls:
            fields["rolls"] = (*map(roll, rolls),)
        if check_rows:
            checks = []
            for row in check_rows:
                numbers = sum(row, numbers)
                checks.append(_new(Check, check_heads[row[0]] + (row[1], row[2:])))
            fields["checks"] = tuple(checks)
        if harm_rows:
            harm = []
            for entry, amount, absorbed in harm_rows:
                numbers += amount + absorbed
                harm.append(_new(Harm, harm_heads[entry] + (amount, absorbed)))
            fields["harm"] = tuple(harm)
        actions = []
        for row in action_rows:
            total = bar = None
            if len(row) > 1:
                total, bar = row[1], row[2]
                numbers += total + bar
            actions.append(_new(Action, action_heads[row[0]] + (total, bar)))
        # Anything but whole numbers would have failed a sum, or made it a float.
        if type(numbers) is not int or not 0 <= time < LATEST_TIME:
            raise Inconsistent(_("it holds an impossible number"))
        if remarks:
            fields["remarks"] = (*map(remark, remarks),)
        if typed != "":
            fields["command"] += plain_text(typed)
        changes = []
        while (change := unpack()) is not True:
            path, old, new, trigger = change
            if type(old) not in _HARMLESS or type(new) not in _HARMLESS or trigger is not None:
                _check_text(old, new, trigger)
            changes.append(_new(Change, (paths[path], old, new, trigger)))
        fields["fight"], fields["id"], fields["parent"] = fight, number, parent
        fields["step"], fields["time"], fields["round"] = step, time, round_number
        fields["actions"], fields["changes"] = tuple(actions), tuple(changes)
        yield made_of(kind, fields)
        step += 1


def citations(records: Iterable[Any]) -> Iterator[int]:
    """The numbers of the entries that these records cite, so far as they can be read."""
    for record in records:
        with suppress(*UNPACK_ERRORS):
            _number, _parent, changes, story = record
            _time, _round, deed, _typed, *tables, remarks = objects_in(story).unpack()[:9]
            cited = [row[0] for table in (objects_in(changes), *tables) for row in table]
            yield from (number for number in (deed, *remarks, *cited) if type(number) is int)


def _check_text(*values: object) -> None:
    for value in values:
        if type(value) not in _HARMLESS:
            plain_text(value)
