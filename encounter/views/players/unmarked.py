"""M9 in the first logs that have maps, which don't record who is `unshown`."""

from encounter.events import Event
from encounter.model.draft import apply
from encounter.model.facts import Change
from encounter.model.frozen import altered
from encounter.model.state import State
from encounter.rules.layout import plays_on
from encounter.rules.secrets import PARTY
from encounter.wording.spelling import same_side


def with_unshown(
    state: State, event: Event, unmarked: frozenset[str]
) -> tuple[State, frozenset[str]]:
    """The `state` after an event with the fact put in, and those for whom the log lacks it."""
    if not (state.map_hidden or unmarked):
        return state, unmarked
    everyone = state.combatants
    joined = (
        it.path[1] for it in event.changes if event.type == "add" and it.path[2:] == ("seat",)
    )
    names = {*unmarked, *(name for name in joined if not everyone[name].unshown)} & everyone.keys()
    if not names:
        return state, frozenset()
    is_over = not state.map_hidden or state.ended
    is_over |= plays_on(event.type, bool(event.actor), event.actions, event.harm)
    still = frozenset(it for it in names if not (is_over or same_side(everyone[it].side, PARTY)))
    changes = [
        Change(
            ("combatants", name, "unshown"), everyone[name].unshown or None, name in still or None
        )
        for name in names
        if everyone[name].unshown != (name in still)
    ]
    return altered(apply(state, changes), step=state.step), still
