"""Replay: folding many events' changes into one net change, and applying that once."""

from collections.abc import Sequence
from typing import Any

from encounter.errors import DamagedLog
from encounter.log import frames
from encounter.log.frames import objects_in
from encounter.log.records import Records, damage
from encounter.model.draft import Draft, check_transition
from encounter.model.facts import Inconsistent
from encounter.model.state import State
from encounter.wording.language import _


def travel(records: Records, state: State, undo: Sequence[int], do: Sequence[int]) -> State:
    """The state after undoing these events, latest first, and then doing those."""
    try:
        return _travel(records, state, undo, do)
    except frames.UNPACK_ERRORS as error:
        raise _blame(records, state, undo, do) or damage(error, [*undo, *do][-1]) from None


def _travel(records: Records, state: State, undo: Sequence[int], do: Sequence[int]) -> State:
    net: dict[int, Any] = {}
    slots, changes = records.terms.slots, records.changes
    if undo:
        for path, old, _new, _trigger in objects_in(b"".join([changes[n] for n in undo])):
            net.setdefault(path, old)
    if do:
        data = b"".join([changes[number] for number in do])
        unpacker, transitions = objects_in(data), set()
        for path, old, new, trigger in unpacker:
            if net.get(path, old) != old:
                raise Inconsistent(_("a change doesn't follow from the one before it"))
            net[path] = new
            if trigger:
                transitions.add((path, old, new, trigger))
        if unpacker.tell() != len(data):
            raise Inconsistent(_("a record is malformed"))
        for path, *transition in transitions:
            if slot := slots[path]:
                check_transition(slot, *transition)
    draft = Draft(state)
    for path, value in net.items():
        if slot := slots[path]:
            draft.put(slot, value)
    return draft.freeze(state.step - len(undo) + len(do))


def _blame(
    records: Records, state: State, undo: Sequence[int], do: Sequence[int]
) -> DamagedLog | None:
    """Find the first event at which the fold fails, by halving."""
    low, high, found = 0, len(do), None
    while low < high:
        middle = (low + high) // 2
        try:
            _travel(records, state, undo, do[: middle + 1])
            low = middle + 1
        except frames.UNPACK_ERRORS as error:
            high, found = middle, damage(error, do[middle])
    return found
