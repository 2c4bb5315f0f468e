"""The tree that a log's events make: its branches, and the points that have been named."""

from typing import NamedTuple

from encounter.log.records import NOT_AN_EVENT, Records
from encounter.wording.spelling import fold


class Branch(NamedTuple):
    """A run of events, numbered from 1 in the order begun, so a number never changes.

    It left branch `parent` after step `fork_step`; `first` and `tip` are its own end records.
    """

    number: int
    parent: int | None
    fork_step: int
    first: int
    tip: int
    steps: int


def branches(records: Records) -> tuple[list[Branch], list[int]]:
    """Every branch, and for each record the number of the branch that it is on."""
    starts: list[int] = []
    tips: dict[int, int] = {}
    owners = [1]
    records.step_of(records.last)  # checks every parent
    for number, parent in enumerate(records.parents[1:], 1):
        if parent == NOT_AN_EVENT:
            owners.append(0)
            continue
        owner = owners[parent]
        if tips.get(owner) != parent:
            starts.append(number)
            owner = len(starts)
        tips[owner] = number
        owners.append(owner)
    found = []
    for number, first in enumerate(starts, 1):
        fork, tip = records.parents[first], tips[number]
        parent_branch = owners[fork] if number > 1 else None
        steps = records.step_of(tip)
        found.append(Branch(number, parent_branch, records.step_of(fork), first, tip, steps))
    return found, owners


def marks(records: Records) -> dict[str, int]:
    """Each named point's event. Using a name again moves it."""
    named = [move for move in records.moves.values() if move["type"] == "mark"]
    return dict({fold(move["name"]): (move["name"], move["head"]) for move in named}.values())


def marks_by_branch(records: Records) -> dict[int, dict[str, int]]:
    """For each branch that has named points, their steps, earliest first."""
    owners = branches(records)[1]
    found: dict[int, dict[str, int]] = {}
    for name, number in sorted(marks(records).items(), key=lambda mark: mark[1]):
        found.setdefault(owners[number], {})[name] = records.step_of(number)
    return found
