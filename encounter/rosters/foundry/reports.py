"""What one actor had that couldn't be used, gathered by reason."""

from collections import defaultdict

from encounter.rosters.foundry.nodes import Node
from encounter.rosters.roster import left_out
from encounter.wording.language import _


class Report:
    def __init__(self, place: str) -> None:
        self.place = place
        self._names: dict[str, list[str]] = defaultdict(list)

    def add(self, name: str, reason: str) -> None:
        self._names[reason].append(name)

    def leave_to_gm(self, name: str) -> None:
        self.add(name, _("The GM rules on these."))

    def number(self, node: Node, name: str) -> int:
        """The node's number. What is there but isn't one counts as 0, and is reported."""
        if node.is_unreadable:
            self.add(f"{name} ({node.text})", _("That isn't a number."))
        return node.number

    def lines(self) -> tuple[str, ...]:
        return tuple(left_out(self.place, names, why) for why, names in self._names.items())
