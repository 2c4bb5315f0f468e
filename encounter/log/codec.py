"""An event as two runs of bytes: its changes, which a replay folds, and its story, which it skips.

`events/README.md` describes the layout for other tools.
"""

import msgpack

from encounter import limits
from encounter.events import EVENTS, Declared, Event
from encounter.log.terms import Terms, plain_text
from encounter.model.facts import Change, Inconsistent
from encounter.model.frozen import made_of
from encounter.model.outcomes import Action, Check, Harm, Roll
from encounter.wording.language import _

LATEST_TIME = 2**34
_ROLLS_KEPT = 4096
_new = tuple.__new__  # a named tuple, without the cost of its constructor
_HARMLESS = frozenset([int, bool, type(None)])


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


class _Rolls(dict[tuple[int, ...], Roll]):
    """Rolls by their rows. A die has few faces, so most rows recur."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms

    def __missing__(self, row: tuple[int, ...]) -> Roll:
        if type(sum(row)) is not int:
            raise Inconsistent(_("it holds an impossible number"))
        roll = _new(Roll, self._terms.rolls[row[0]] + (row[1:],))
        return self.setdefault(row, roll) if len(self) < _ROLLS_KEPT else roll


class Decoder:
    """Turns one log's bytes into events. After an error it holds stray bytes: make a new one."""

    def __init__(self, fight: str, terms: Terms) -> None:
        self._fight, self._terms = fight, terms
        self._roll = _Rolls(terms).__getitem__
        self._unpacker = msgpack.Unpacker(
            read_size=1024,
            max_buffer_size=limits.LOG_FILE,
            use_list=False,
            max_array_len=limits.LIST,
            max_map_len=limits.LIST,
        )

    def event(self, number: int, parent: int, step: int, changes: bytes, story: bytes) -> Event:
        """The inner loop of every export: hence plain loops, and tuples made directly."""
        terms, unpacker = self._terms, self._unpacker
        unpacker.feed(story)
        told = unpacker.unpack()
        time, round_number, deed, typed, roll_rows, check_rows, harm_rows, action_rows = told[:8]
        checks, harm, actions, numbers = [], [], [], time + round_number
        for row in check_rows:
            numbers = sum(row, numbers)
            checks.append(_new(Check, terms.checks[row[0]] + (row[1], row[2:])))
        for row in harm_rows:
            numbers = sum(row, numbers)
            harm.append(_new(Harm, terms.harm[row[0]] + (row[1], row[2])))
        for row in action_rows:
            numbers = sum(row, numbers)
            contest = (row[1], row[2]) if len(row) > 1 else (None, None)
            actions.append(_new(Action, terms.actions[row[0]] + contest))
        # Anything but whole numbers would have failed a sum, or made it a float.
        if type(numbers) is not int or not 0 <= time < LATEST_TIME:
            raise Inconsistent(_("it holds an impossible number"))
        verb, line, actor, target, success, metres, forced, declared = terms.deeds[deed]
        unpacker.feed(changes)
        decoded = []
        for path, old, new, trigger in unpacker:
            if type(old) not in _HARMLESS or type(new) not in _HARMLESS or trigger is not None:
                _check_text(old, new, trigger)
            decoded.append(_new(Change, (terms.paths[path], old, new, trigger)))
        fields = {
            "fight": self._fight,
            "id": number,
            "parent": parent,
            "step": step,
            "time": time,
            "round": round_number,
            "type": verb,
            "command": line if typed == "" else line + plain_text(typed),
            "actor": actor,
            "target": target,
            "success": success,
            "metres": metres,
            "forced": forced,
            "rolls": tuple(map(self._roll, roll_rows)),
            "checks": tuple(checks),
            "harm": tuple(harm),
            "actions": tuple(actions),
            "remarks": () if told[8] == () else tuple(map(terms.remarks.__getitem__, told[8])),
            "changes": tuple(decoded),
        }
        return made_of(Declared if declared else EVENTS.get(verb, Event), fields)


def _check_text(*values: object) -> None:
    for value in values:
        if type(value) not in _HARMLESS:
            plain_text(value)
