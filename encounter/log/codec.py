"""An event as two runs of bytes: its changes, which a replay folds, and its story, which it skips.

`events/README.md` describes the layout for other tools.
"""

from itertools import chain
from typing import Any

import msgpack

from encounter import limits
from encounter.events import Event
from encounter.log.terms import Terms, plain_text
from encounter.model.facts import Change, Inconsistent
from encounter.model.frozen import made_of
from encounter.model.outcomes import Action, Check, Harm, Roll
from encounter.wording.language import _

LATEST_TIME = 2**34
_new = tuple.__new__  # a named tuple, without the cost of its constructor


def objects_in(data: bytes) -> msgpack.Unpacker:
    """A run of msgpack objects. The caps keep a made-up count from claiming memory."""
    most = min(len(data), limits.LIST)
    unpacker = msgpack.Unpacker(
        max_buffer_size=len(data) + 1, use_list=False, max_array_len=most, max_map_len=most
    )
    unpacker.feed(data)
    return unpacker


def encode(event: Event, line: str, terms: Terms) -> tuple[bytes, bytes]:
    """`line` is the command without its typed dice: the part that recurs."""
    number, pack = terms.number, msgpack.Packer().pack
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


def decode(place: dict[str, Any], changes: bytes, story: bytes, terms: Terms) -> Event:
    """`place` holds the event's `fight`, `id`, `parent` and `step`, and becomes the event."""
    unpacked = msgpack.unpackb(story, use_list=False, max_array_len=limits.LIST, max_map_len=64)
    time, round_number, deed, typed, rolls, checks, harm, actions, remarks = unpacked[:9]
    # One sum shows that all these are whole numbers: anything else fails it, or makes it a float.
    numbers = sum(chain(*rolls, *checks, *harm, *actions), time + round_number)
    if type(numbers) is not int or not 0 <= time < LATEST_TIME:
        raise Inconsistent(_("it holds an impossible number"))
    verb, line, actor, target, success, metres, forced, declared = terms.deeds[deed]
    place.update(
        time=time,
        round=round_number,
        type=verb,
        command=line if typed == "" else line + plain_text(typed),
        actor=actor,
        target=target,
        success=success,
        metres=metres,
        forced=forced,
        rolls=tuple([_new(Roll, (*terms.rolls[row[0]], row[1:])) for row in rolls]),
        checks=tuple([_new(Check, (*terms.checks[row[0]], row[1], row[2:])) for row in checks]),
        harm=tuple([_new(Harm, (*terms.harm[row[0]], row[1], row[2])) for row in harm]),
        actions=tuple(
            [_new(Action, (*terms.actions[row[0]], *row[1:], None, None)[:9]) for row in actions]
        ),
        remarks=tuple([terms.remarks[number] for number in remarks]),
        changes=decode_changes(changes, terms),
    )
    return made_of(Event.class_for(verb, declared=declared), place)


def decode_changes(data: bytes, terms: Terms) -> tuple[Change, ...]:
    if not data:
        return ()
    paths = terms.paths
    return tuple(
        [
            _new(Change, (paths[path], _value(old), _value(new), trigger and plain_text(trigger)))
            for path, old, new, trigger in objects_in(data)
        ]
    )


def _value(value: object) -> object:
    return value if value is None or isinstance(value, int) else plain_text(value)
