"""M9 in the first logs that have maps, which don't record who is `unshown`."""

from collections.abc import Collection

from encounter.events import Event
from encounter.model.frozen import FrozenMap, altered
from encounter.model.state import State
from encounter.rules.layout import plays_on
from encounter.rules.secrets import PARTY
from encounter.wording.spelling import same_side


def unmarked_after(event: Event, state: State, earlier: Collection[str]) -> frozenset[str]:
    """Those whom the hidden map holds back in `state`, though the log doesn't say so."""
    if not state.map_hidden or state.ended:
        return frozenset()
    if plays_on(event.type, bool(event.actor), event.actions, event.harm):
        return frozenset()
    seated = (it.path[1] for it in event.changes if it.path[2:] == ("seat",))
    held = filter(None, map(state.combatants.get, [*earlier, *[*seated] * (event.type == "add")]))
    return frozenset(it.name for it in held if not (it.unshown or same_side(it.side, PARTY)))


def with_unshown(state: State, names: Collection[str]) -> State:
    if not names:
        return state
    marked = {name: altered(state.combatants[name], unshown=True) for name in names}
    return altered(state, combatants=FrozenMap({**state.combatants, **marked}))
