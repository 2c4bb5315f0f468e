"""The facts of those who have left, kept in the state as text so that they can return (G9)."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count, takewhile
from typing import Any

from encounter import limits
from encounter.model.facts import Path, Value, slot_for
from encounter.model.state import Combatant, State

Fact = tuple[Path, Value]


def pages_of(name: str, facts: Iterable[Fact]) -> dict[str, str]:
    """Store a removed combatant's fields as JSON, split into pieces that fit the text limit."""
    import json

    rows = [[*path[2:], value] for path, value in sorted(facts)]
    text = json.dumps(rows, ensure_ascii=False, separators=(",", ":"))
    starts = range(0, len(text), limits.TEXT)
    return {key: text[at : at + limits.TEXT] for at, key in zip(starts, _keys(name), strict=False)}


def keys_of(name: str, departed: Mapping[str, str]) -> list[str]:
    return list(takewhile(departed.__contains__, _keys(name)))


def facts_kept(state: State, name: str) -> list[Fact]:
    """The stored facts of someone who has left. Release 0.1 stored none, so gives an empty list."""
    return _facts_in(_text_kept(state, name), name)


def _text_kept(state: State, name: str) -> str:
    return "".join(state.departed[key] for key in keys_of(name, state.departed))


def _facts_in(text: str, name: str) -> list[Fact]:
    import json

    facts = [(("combatants", name, *row[:-1]), row[-1]) for row in json.loads(text or "[]")]
    return [fact for fact in facts if slot_for(fact[0])]


def guise_kept(state: State, name: str) -> Combatant:
    """A removed combatant, rebuilt with only their name, side, alias and visibility."""
    return _guise_in(_text_kept(state, name), name)


@lru_cache(limits.COMBATANTS)
def _guise_in(text: str, name: str) -> Combatant:
    facts: dict[str, Any] = {path[2]: value for path, value in _facts_in(text, name)}
    guise = facts.keys() & ("side", "hidden", "unshown", "was_seen", "alias")
    return Combatant(name=name, **{field: facts[field] for field in guise})


def _keys(name: str) -> Iterator[str]:
    """Keys for a removed combatant's data: `Ana`, `Ana  2`, ... No name has a double space."""
    yield name
    yield from (f"{name}  {page}" for page in count(2))
