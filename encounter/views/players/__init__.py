"""The one filter between a fight and its players.

They get no hidden combatants, notes or seed and, for other sides, health in words and no number
from a sheet. `sight.py` and `witness.py` list all that does pass.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import attrs

from encounter.events import Event
from encounter.log.history import START
from encounter.model.draft import apply
from encounter.model.state import Combatant, State
from encounter.views.players.event_filter import witnessed
from encounter.views.players.state_filter import Sight, health_word
from encounter.wording.spelling import fold

if TYPE_CHECKING:
    from encounter.fight import Encounter

__all__ = ["PARTY", "Players", "Watch", "health_word"]

PARTY = ("party", "отряд")


@attrs.frozen
class Players:
    """The players of one side. `party` and `отряд` are the same side, in any letter case."""

    side: str = PARTY[0]

    def knows(self, one: Combatant) -> bool:
        """May their numbers be shown?"""
        side = fold(self.side)
        return not one.hidden and fold(one.side) in (PARTY if side in PARTY else (side,))

    def state(self, state: State) -> State:
        """A state doesn't say who left the fight unseen, so only `walk` names any who left."""
        return self._sight(state).view

    def event(self, event: Event, before: State, after: State) -> Event | None:
        """The event between these two whole states, or None if the players saw nothing."""
        earlier = self._sight(before)
        return witnessed(event, earlier, self._sight(after, earlier), earlier.view)

    def walk(self, fight: "Encounter", last: int | None = None) -> Iterator[tuple[Event, State]]:
        """Each event that the players saw, with their view after it. Steps keep their numbers."""
        last = fight.state.step if last is None else last
        watch = Watch(self, fight.events())
        for event in fight.events(1, last):
            if seen := watch.see(event):
                yield seen, watch.view

    def events(self, fight: "Encounter") -> Iterator[Event]:
        return (event for event, _view in self.walk(fight))

    def _sight(self, state: State, earlier: Sight | None = None) -> Sight:
        left = (name for name in state.removed if not (earlier and name in earlier.seen))
        return Sight(state, self.knows, frozenset([*_hidden(state), *left]), (), earlier)


class Watch:
    """The players, following one line of events from its start.

    `ahead` is as much of that line as is known. Whoever is hidden in it before taking any part
    was meant to be hidden from the first, and is never shown.
    """

    def __init__(self, players: Players, ahead: Iterable[Event] = ()) -> None:
        self._knows = players.knows
        self._unmet = _hidden_before_acting(ahead)
        self._veiled: set[str] = set()
        self._gone: set[str] = set()
        self._sight = Sight(START, self._knows, frozenset())
        self.view = self._sight.view
        self.head = 0  # the id of the last event that they saw

    def see(self, event: Event) -> Event | None:
        """The next event as they saw it. If they didn't, its changes come with the next."""
        before = self._sight
        state = apply(before.state, event.changes)
        hidden = _hidden(state)
        self._veiled = self._veiled.union(self._unmet.get(event.id, ())) - hidden
        left = state.removed.keys()
        self._gone = {name for name in left if name in self._gone or name in before.seen}
        secrets = frozenset(hidden | self._veiled | (left - self._gone))
        self._sight = Sight(state, self._knows, secrets, self._gone, before)
        seen = witnessed(event, before, self._sight, self.view)
        if seen:
            vars(seen)["parent"] = self.head
            self.view, self.head = self._sight.view, event.id
        return seen


def _hidden(state: State) -> set[str]:
    return {name for name, one in state.combatants.items() if one.hidden}


def _hidden_before_acting(events: Iterable[Event]) -> dict[int, list[str]]:
    """Their names, by the id of the event that added them."""
    idle: dict[str | None, int] = {}
    unmet: dict[int, list[str]] = {}
    for event in events:
        if event.type == "add":
            idle.update((remark.who, event.id) for remark in event.remarks)
        elif event.type == "hide" and event.target and event.target in idle:
            unmet.setdefault(idle.pop(event.target), []).append(event.target)
        elif event.type == "reveal":
            idle.pop(event.target, None)
        for action in event.actions:
            if action.total is not None:
                idle.pop(action.actor, None)
                idle.pop(action.target, None)
    return unmet


def audience(side: str | None, *, players: bool) -> Players | None:
    """Whom `--players` and `--side` ask for. None is the GM."""
    return Players(side) if side is not None else Players() if players else None
