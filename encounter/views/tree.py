"""The branch tree: where each line of history parted, how it ended, and its named points."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from encounter.fight import Encounter
from encounter.log.branches import Branch
from encounter.model.state import State
from encounter.views.layout import listed
from encounter.views.status import headline, is_down
from encounter.wording.language import _, term
from encounter.wording.spelling import shown

_DEEPEST = 6  # each undo can nest a branch in the last, so the indent has to stop somewhere
_MOST_FALLEN = 8
_WIDEST = 160


class Limb(NamedTuple):
    """One branch. `first` and `last` tell its own end events; `now` is the fight's step, on it."""

    number: int
    parent: int | None
    depth: int
    fork_step: int
    steps: int
    first: str
    last: str
    ending: str
    marks: dict[str, int]
    now: int | None

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"current": self.now is not None}


def limbs(fight: Encounter) -> list[Limb]:
    """Every branch, each after the one that it left."""
    ordered = list(_depth_first(fight.branches()))
    marks, current = fight.marks_by_branch(), fight.branch
    moments = fight.moments(end for branch, _depth in ordered for end in (branch.first, branch.tip))
    found = []
    for branch, depth in ordered:
        (first, _begun), (last, state) = next(moments), next(moments)
        limb = Limb(
            number=branch.number,
            parent=branch.parent,
            depth=depth,
            fork_step=branch.fork_step,
            steps=branch.steps,
            first=first.text,
            last=last.text,
            ending=ending(state),
            marks=marks.get(branch.number, {}),
            now=fight.state.step if branch.number == current else None,
        )
        found.append(limb)
    return found


def _depth_first(branches: list[Branch]) -> Iterator[tuple[Branch, int]]:
    children: dict[int | None, list[Branch]] = {}
    for branch in sorted(branches, key=lambda branch: branch.fork_step):
        children.setdefault(branch.parent, []).append(branch)
    waiting = [(root, 0) for root in children.get(None, ())]
    while waiting:
        branch, depth = waiting.pop()
        yield branch, depth
        waiting += [(child, depth + 1) for child in reversed(children.get(branch.number, ()))]


def ending(state: State) -> str:
    """Where a line stands, and who is down."""
    fallen = [
        f"{one.name} ({term(one.wits if one.life == 'alive' else one.life)})"
        for one in state.combatants.values()
        if is_down(one)
    ]
    if not fallen:
        return f"{headline(state)}."
    names = listed(fallen, _MOST_FALLEN)
    return _("{headline}. Down: {names}.", headline=headline(state), names=names)


def tree(fight: Encounter) -> str:
    """The tree as text, with a star on the branch that the fight is on."""
    return "\n".join(_lines(limbs(fight))) or _("Nothing has happened yet.")


def _lines(found: list[Limb]) -> Iterator[str]:
    for limb in found:
        indent = "   " * min(limb.depth, _DEEPEST)
        joint = f"{indent[3:]}└─ " if indent else ""
        yield f"{' ' if limb.now is None else '*'} {joint}{_title(limb)}"
        yield from (f"  {indent}  {detail}" for detail in _details(limb))


def _title(limb: Limb) -> str:
    if limb.parent is None:
        return _("Branch {number}, from the start", number=limb.number)
    message = _("Branch {number}, parted from branch {parent} after step {step}")
    return message.format(number=limb.number, parent=limb.parent, step=limb.fork_step)


def _details(limb: Limb) -> Iterator[str]:
    for step, text in {limb.fork_step + 1: limb.first, limb.steps: limb.last}.items():
        yield _("Step {step}: {text}", step=step, text=shown(text, _WIDEST))
    yield _("At its end: {ending}", ending=limb.ending)
    for name, step in limb.marks.items():
        yield _("Named point: {name}, at step {step}", name=name, step=step)
    if limb.now is not None:
        yield _("The fight is now at step {step}.", step=limb.now)
