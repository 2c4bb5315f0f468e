"""K2: applying a fight's changes to wounds that may have been treated, or healed, since."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from encounter.errors import Refused
from encounter.fight.wound_origins import ORIGIN, UNTRACED
from encounter.model.facts import Value
from encounter.model.lasting import Difference, Lasting, between, in_sum, patched, way_from
from encounter.rulebook import Rules
from encounter.rules.engine.effects import first_free, is_wound, unnumbered
from encounter.rules.engine.wounds import stage_in

Facts = dict[str, Value]


class _Wound(NamedTuple):
    name: str
    facts: Facts


def at_present_stages(
    change: Difference, now: Lasting, then: Lasting, rules: Rules, *, is_over: bool
) -> Difference:
    """Rewrite `change` so that it reaches each wound under the name and at the stage it has now.

    `now` is the hero's sheet in the party, and `then` their sheet in the fight that has changed.
    Until that fight `is_over`, the party's wounds also take the numbers that they have in it.
    """
    old, new, present = _in(change, then, 0), _in(change, then, 1), _by_origin(now)
    touched = {it.name for it in (*old.values(), *new.values())}
    rest = {
        path: it for path, it in change.items() if path[0] != "effects" or path[1] not in touched
    }
    outcomes: dict[str, _Wound | None] = {**present}
    in_the_fight, healed = _by_origin(then), []
    for origin, was, wanted in _paired(old, new, rules):
        if was and origin not in present:
            origin = _guessed_origin(was, present, rules)
        found = present.get(origin)
        if then and wanted and not was:  # the party may have treated it while the fight had it
            wanted = _further_on(wanted, in_the_fight.get(origin), rules)
        outcomes[origin] = _outcome(was, wanted, found, rules)
        if was and not (found or _is_kept(was, wanted)):
            healed.append(was)
    if touched and not is_over:
        outcomes = {key: it and _called_as(it, in_the_fight) for key, it in outcomes.items()}
    changed = [origin for origin, it in outcomes.items() if it != present.get(origin)]
    lost, gained = ([*filter(None, map(it.get, changed))] for it in (present, outcomes))
    taken = {path[1] for path in now if path[0] == "effects"}
    gained = [*_named_apart(gained, taken - {it.name for it in lost})]
    # Removing a wound that has healed does nothing, but it tells the GM what can't be carried.
    lost += _named_apart(healed, taken | {it.name for it in gained})
    return rest | between(_on_sheet(lost), _on_sheet(gained))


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
    were: dict[str, _Wound | None] = {}
    are: dict[str, _Wound | None] = {}
    rest = []
    for change in changes:
        whole = {path[1] for path in change if path[::2] == ("effects", "name")}
        part = {path: it for path, it in change.items() if path[1:2] and path[1] in whole}
        before, after = _in(part, {}, 0), _in(part, {}, 1)
        were |= {it: before.get(it) for it in (*before, *after) if it not in were}
        are |= {it: after.get(it) for it in (*before, *after)}
        taken = {("effects", it.name) for it in (*before.values(), *after.values())}
        rest.append({path: it for path, it in change.items() if path[:2] not in taken})
    changed = [it for it in were if were[it] != are[it]]
    gained = [*_named_apart([*filter(None, map(are.get, changed))], set())]
    lost = [*filter(None, map(were.get, changed))]
    swapped = {it.name for it in gained if _slot(it) not in map(_slot, lost)}
    return in_sum([between(_on_sheet(_named_apart(lost, swapped)), _on_sheet(gained)), *rest])


def _traced(old: Difference, new: Difference) -> Difference:
    """`old`, which may have been stored before wounds had origins, with those that `new` gives."""
    alike = {path[:2] for path in old if path[2:] == ("name",) and old[path] == new.get(path)}
    return {path: it for path, it in new.items() if path[:2] in alike and path[2] == ORIGIN} | old


def _guessed_origin(was: _Wound, present: Mapping[str, _Wound], rules: Rules) -> str:
    """The origin that a wound has now. If either record is `UNTRACED`, its kind has to do."""
    own = str(was.facts[ORIGIN])
    untraced = (it for it in present if it.startswith(UNTRACED) or own.startswith(UNTRACED))
    likeliest = sorted(untraced, key=lambda it: present[it].name != was.name)
    return next((it for it in likeliest if _are_of_a_kind(was, present[it], rules)), own)


def _slot(wound: _Wound) -> tuple[str, Value]:
    return wound.name, wound.facts[ORIGIN]


def wounds_typed_again(earlier: Difference, later: Difference, rules: Rules) -> Iterator[str]:
    """The names of the wounds that `earlier` removes, and `later` gives again at any stage."""
    added = {key: it for key, it in _in(later, {}, 1).items() if key not in _in(later, {}, 0)}
    for _origin, was, wanted in _paired(_in(earlier, {}, 0), added, rules):
        if was and wanted:
            yield was.name


def _paired(
    old: Mapping[str, _Wound], new: Mapping[str, _Wound], rules: Rules
) -> Iterator[tuple[str, _Wound | None, _Wound | None]]:
    """Each wound's origin, and how it was and is. One undone and typed again is the same."""
    fresh = {origin: it for origin, it in new.items() if origin not in old}
    for origin, was in old.items():
        alike = sorted(fresh, key=lambda it: not _is_kept(was, fresh[it]))
        again = (it for it in alike if _are_of_a_kind(was, fresh[it], rules))
        if origin not in new and (retyped := next(again, None)):
            yield origin, was, fresh.pop(retyped)
        else:
            yield origin, was, new.get(origin)
    yield from ((origin, None, it) for origin, it in fresh.items())


def _is_kept(was: _Wound, wanted: _Wound | None) -> bool:
    return wanted is not None and unnumbered(was.name) == unnumbered(wanted.name)


def _are_of_a_kind(one: _Wound, other: _Wound, rules: Rules) -> bool:
    """Is either wound the other, or what treatment would make of it?"""
    pairs = ((one, other), (other, one))
    return any(_is_kept(it, later) for first, later in pairs for it in _stages_from(first, rules))


def _further_on(one: _Wound, other: _Wound | None, rules: Rules) -> _Wound | None:
    """Of two stages of a wound, the later. None, for a wound that is gone, is the latest."""
    return other and min(one, other, key=lambda it: len(_stages_from(it, rules)))


def _called_as(wound: _Wound, others: Mapping[str, _Wound]) -> _Wound:
    same = others.get(str(wound.facts[ORIGIN]))
    return wound._replace(name=same.name) if same and _is_kept(wound, same) else wound


def _outcome(
    was: _Wound | None, wanted: _Wound | None, found: _Wound | None, rules: Rules
) -> _Wound | None:
    """What becomes of the party's wound, `found`, when its fight turns `was` into `wanted`."""
    if not wanted or (was and not found):
        return None
    if not (was and found):
        return found or wanted
    if not _is_kept(was, wanted):
        return _moved(found, was, wanted, rules)
    if not _is_kept(was, found):
        return found._replace(facts=found.facts | {ORIGIN: wanted.facts[ORIGIN]})
    edits = between(*(_on_sheet([it._replace(name=found.name)]) for it in (was, wanted)))
    edited = patched(_on_sheet([found]), edits)
    is_renamed = was.name != wanted.name and "secret" in wanted.facts
    name = wanted.name if is_renamed else found.name
    return _Wound(name, {path[2]: value for path, value in edited.items()})


def _moved(found: _Wound, was: _Wound, wanted: _Wound, rules: Rules) -> _Wound:
    """`found`, moved on or back by as many stages as lie between `was` and `wanted`."""
    stages = max((_stages_from(it, rules) for it in (was, wanted, found)), key=len)
    places = {unnumbered(it.name): place for place, it in enumerate(stages)}
    now, old, new = (places.get(unnumbered(it.name)) for it in (found, was, wanted))
    if now is None or old is None or new is None:
        return wanted
    stages[new], stages[now] = wanted, found
    moved = stages[max(min(now + new - old, len(stages) - 1), 0)]
    return moved._replace(facts=moved.facts | {ORIGIN: wanted.facts[ORIGIN]})


def _named_apart(wounds: list[_Wound], taken: set[str]) -> Iterator[_Wound]:
    """The wounds, each under its own name if that is free, and else with a new number."""
    for wound in sorted(wounds, key=lambda it: it.name in taken):
        name = first_free(unnumbered(wound.name), taken) if wound.name in taken else wound.name
        taken = {*taken, name}
        yield wound._replace(name=name)


def _on_sheet(wounds: Iterable[_Wound]) -> Lasting:
    facts = ((it.name, it.facts | {"name": it.name}) for it in wounds)
    return {("effects", name, key): value for name, own in facts for key, value in own.items()}


def _in(change: Difference, then: Lasting, side: int) -> dict[str, _Wound]:
    """By origin, the wounds that `change` touches, as they were before it (0) or after it (1)."""
    effects = {path: pair[side] for path, pair in change.items() if path[0] == "effects"}
    names = {path[1] for path in effects}
    unchanged = {path: it for path, it in then.items() if (*path[:2], "name") not in change}
    facts = (unchanged | effects).items()
    sheet = {path: it for path, it in facts if path[1:2] and path[1] in names}
    return _by_origin({path: value for path, value in sheet.items() if value is not None})


def _by_origin(sheet: Lasting) -> dict[str, _Wound]:
    effects: dict[str, Facts] = {}
    for path, value in sheet.items():
        if path[0] == "effects":
            effects.setdefault(path[1], {})[path[2]] = value
    noted = ((name, {ORIGIN: UNTRACED + name} | it) for name, it in effects.items())
    wounds = (_Wound(*it) for it in noted if is_wound(it[1]))
    return {str(it.facts[ORIGIN]): it for it in wounds}


def _stages_from(first: _Wound, rules: Rules) -> list[_Wound]:
    """A wound, and what each further treatment would make of it."""
    stages, seen = [first], set()
    kept = {key: value for key, value in first.facts.items() if key in (ORIGIN, "secret")}
    with suppress(Refused):  # a wound from other rules may name a stage that these lack
        while (then := stages[-1].facts.get("then")) and then not in seen:
            seen.add(then)
            name, facts = stage_in(rules, str(then))
            stages.append(_Wound(name, facts | kept))
    return stages
