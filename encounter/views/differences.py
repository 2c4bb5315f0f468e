"""The changes between two states, found without going through what they share."""

from collections.abc import Mapping
from typing import Any

from encounter.model.facts import Change, Path, Value, facts_of
from encounter.model.frozen import made_of
from encounter.model.state import Combatant, State


def differences(before: State, after: State) -> list[Change]:
    """The changes that lead from the facts of one state to those of another."""
    old, new = _own_facts(before, after), _own_facts(after, before)
    paths = [path for path in old | new if old.get(path) != new.get(path)]
    return [Change(path, old.get(path), new.get(path)) for path in paths]


def _own_facts(state: State, other: State) -> dict[Path, Value]:
    """Its facts, less those in any part that is the very same object in the other."""
    combatants = _unshared(state.combatants, other.combatants)
    for name, one in combatants.items():
        if theirs := other.combatants.get(name):
            fields = _unshared(vars(one), vars(theirs))
            combatants[name] = made_of(Combatant, fields | {"name": name})
    fields = _unshared(vars(state), vars(other)) | {"combatants": combatants}
    if "ground" in fields:
        fields["ground"] = _unshared(state.ground, other.ground)
    return dict(facts_of(made_of(State, fields)))


def _unshared(own: Mapping[str, Any], other: Mapping[str, Any]) -> dict[str, Any]:
    return {key: part for key, part in own.items() if other.get(key) is not part}
