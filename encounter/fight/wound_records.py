"""K2: reading whole wounds out of a sheet or a difference, and writing them back."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from encounter.fight.wound_origins import ORIGIN, UNTRACED
from encounter.model.facts import Value
from encounter.model.lasting import Difference, Lasting
from encounter.rules.engine.effects import first_free, is_wound, unnumbered

Facts = dict[str, Value]


class Wound(NamedTuple):
    name: str
    facts: Facts


def by_origin(sheet: Lasting) -> dict[str, Wound]:
    effects: dict[str, Facts] = {}
    for path, value in sheet.items():
        if path[0] == "effects":
            effects.setdefault(path[1], {})[path[2]] = value
    noted = ((name, {ORIGIN: UNTRACED + name} | it) for name, it in effects.items())
    wounds = (Wound(*it) for it in noted if is_wound(it[1]))
    return {str(it.facts[ORIGIN]): it for it in wounds}


def wounds_in(change: Difference, then: Lasting, side: int) -> dict[str, Wound]:
    """By origin, the wounds that `change` touches, as they were before it (0) or after it (1)."""
    effects = {path: pair[side] for path, pair in change.items() if path[0] == "effects"}
    names = {path[1] for path in effects}
    unchanged = {path: it for path, it in then.items() if (*path[:2], "name") not in change}
    facts = (unchanged | effects).items()
    sheet = {path: it for path, it in facts if path[1:2] and path[1] in names}
    return by_origin({path: value for path, value in sheet.items() if value is not None})


def without_wounds(change: Difference, wounds: Iterable[Wound]) -> Difference:
    places = {("effects", it.name) for it in wounds}
    return {path: pair for path, pair in change.items() if path[:2] not in places}


def on_sheet(wounds: Iterable[Wound]) -> Lasting:
    facts = ((it.name, it.facts | {"name": it.name}) for it in wounds)
    return {("effects", name, key): value for name, own in facts for key, value in own.items()}


def named_apart(wounds: list[Wound], taken: set[str]) -> Iterator[Wound]:
    """The wounds, each under its own name if that is free, and else with a new number."""
    for wound in sorted(wounds, key=lambda it: it.name in taken):
        name = first_free(unnumbered(wound.name), taken) if wound.name in taken else wound.name
        taken = {*taken, name}
        yield wound._replace(name=name)
