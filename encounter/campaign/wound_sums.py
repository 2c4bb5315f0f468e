"""K2: adding up a fight's changes to a hero, so that no wound is mistaken for a namesake."""

from collections.abc import Iterable, Sequence

from encounter.fight.wound_origins import ORIGIN
from encounter.fight.wound_records import Wound, named_apart, on_sheet, without_wounds, wounds_in
from encounter.model.facts import Value
from encounter.model.lasting import Difference, Lasting, between, in_sum, way_from


def with_whole_wounds(old: Lasting, new: Lasting) -> Difference:
    """The difference between two sheets, with every fact of a wound that took another's name."""
    change = between(old, new)
    swapped = {path[:2] for path in change if path[2:] == (ORIGIN,) and all(change[path])}
    return {path: (it, it) for path, it in old.items() if path[:2] in swapped} | change


def since(old: Sequence[Difference], new: Sequence[Difference]) -> Difference:
    """The difference that turns a sheet patched with `old` into one patched with `new`."""
    return summed(way_from([*map(_traced, old, new), *old[len(new) :]], new))


def summed(changes: Iterable[Difference]) -> Difference:
    """`in_sum`, with wounds summed by origin, since one may come to have another's name."""
    were: dict[str, Wound | None] = {}
    are: dict[str, Wound | None] = {}
    rest = []
    for change in changes:
        whole = {path[1] for path in change if path[::2] == ("effects", "name")}
        part = {path: it for path, it in change.items() if path[1:2] and path[1] in whole}
        before, after = wounds_in(part, {}, 0), wounds_in(part, {}, 1)
        were |= {it: before.get(it) for it in (*before, *after) if it not in were}
        are |= {it: after.get(it) for it in (*before, *after)}
        rest.append(without_wounds(change, [*before.values(), *after.values()]))
    changed = [it for it in were if were[it] != are[it]]
    gained = [*named_apart([*filter(None, map(are.get, changed))], set())]
    lost = [*filter(None, map(were.get, changed))]
    swapped = {it.name for it in gained if _slot(it) not in map(_slot, lost)}
    return in_sum([between(on_sheet(named_apart(lost, swapped)), on_sheet(gained)), *rest])


def _traced(old: Difference, new: Difference) -> Difference:
    """`old`, which may have been stored before wounds had origins, with those that `new` gives."""
    alike = {path[:2] for path in old if path[2:] == ("name",) and old[path] == new.get(path)}
    return {path: it for path, it in new.items() if path[:2] in alike and path[2] == ORIGIN} | old


def _slot(wound: Wound) -> tuple[str, Value]:
    return wound.name, wound.facts[ORIGIN]
