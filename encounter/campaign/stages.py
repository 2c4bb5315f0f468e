"""K2: following each wound through its stages, so that a correction reaches the right one.

A wound's name changes when it is treated, and a later wound may take the old name. So in a
campaign each wound has an `origin`, an id that stays the same from stage to stage.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from encounter.errors import Refused
from encounter.events import Event
from encounter.grammar.tokens import split_first_word
from encounter.model.facts import Value
from encounter.model.gear import ActiveEffect
from encounter.model.lasting import Difference, Lasting, between, patched
from encounter.model.state import Combatant
from encounter.rulebook import Rules
from encounter.rules.engine.effects import first_free, is_wound
from encounter.rules.engine.wounds import EASES, stage_in
from encounter.wording.spelling import fold

ORIGIN = "origin"
_NUMBER = "-0123456789"  # the characters of the "-2" that ends a second wound's name

Facts = dict[str, Value]


class Origins:
    """The origins of one combatant's wounds in one log. `salt` keeps them apart from others'."""

    def __init__(self, salt: str) -> None:
        self._salt = salt
        self._wounds: dict[str, ActiveEffect] = {}
        self._by_name: dict[str, str] = {}
        self._begun = Counter[str]()

    def follow(self, event: Event, after: Combatant, first_telling: Callable[[int], int]) -> None:
        """Note the wounds that an event began, ended, treated or renamed."""
        were = self._wounds
        are = self._wounds = {name: it for name, it in after.effects.items() if it.treat or it.days}
        eased = {it.detail for it in event.remarks if (it.kind, it.who) == (EASES.kind, after.name)}
        unclaimed = sorted(were.values(), key=lambda it: it.name in are)
        origins = {}
        for name, wound in are.items():
            is_treated = name in eased
            earlier = (it for it in unclaimed if _became(it, wound, are, is_treated=is_treated))
            if found := next(earlier, None):
                unclaimed.remove(found)
                origins[name] = self._by_name[found.name]
        origins |= {it.name: self._by_name[it.name] for it in unclaimed if it.name not in origins}
        self._by_name = {
            name: wound.origin or origins.get(name) or self._new(name, first_telling(event.id))
            for name, wound in are.items()
        }

    def _new(self, name: str, event: int) -> str:
        moment = f"{_stage(name)} {event}"
        self._begun[moment] += 1
        text = f"{self._salt} {moment} {self._begun[moment]}"
        return hashlib.blake2s(text.encode(), digest_size=6).hexdigest()

    def noted_on(self, sheet: Lasting) -> Lasting:
        borne = (name for name in self._by_name if ("effects", name, "name") in sheet)
        return {("effects", name, ORIGIN): self._by_name[name] for name in borne} | sheet


def _became(
    old: ActiveEffect, new: ActiveEffect, now: Mapping[str, ActiveEffect], *, is_treated: bool
) -> bool:
    """Is `new` the next stage of `old`, or a secret wound that gave up its name to another?"""
    if is_treated:
        return _stage(split_first_word(old.then or "")[0].strip('"')) == _stage(new.name)
    is_displaced = old.secret and old.name in now and not now[old.name].secret
    return is_displaced and new.secret and _stage(old.name) == _stage(new.name)


def _stage(name: str) -> str:
    return fold(name).rstrip(_NUMBER)


class _Wound(NamedTuple):
    name: str
    facts: Facts


def at_present_stages(
    change: Difference, now: Lasting, then: Lasting, rules: Rules, *, is_over: bool
) -> Difference:
    """Rewrite `change` so that it reaches each wound under the name and at the stage it has now.

    `now` is the hero's sheet in the party, and `then` their sheet in the fight that has changed.
    If that fight `is_over`, a wound keeps its number even though the fight's has changed.
    """
    old, new, present = _in(change, then, 0), _in(change, then, 1), _by_origin(now)
    touched = {it.name for it in (*old.values(), *new.values())}
    rest = {
        path: it for path, it in change.items() if path[0] != "effects" or path[1] not in touched
    }
    lost: list[_Wound] = []
    gained: list[_Wound] = []
    healed: list[_Wound] = []
    for origin, was, wanted in _paired(old, new):
        found = present.get(origin)
        if (outcome := _outcome(was, wanted, found, rules, is_over)) != found:
            lost += filter(None, [found])
            gained += filter(None, [outcome])
        if was and not (found or _is_kept(was, wanted)):
            healed.append(was)
    taken = {path[1] for path in now if path[0] == "effects"}
    gained = [*_named_apart(gained, taken - {it.name for it in lost})]
    # Removing a wound that has healed does nothing, but it tells the GM what can't be carried.
    lost += _named_apart(healed, taken | {it.name for it in gained})
    return rest | between(_on_sheet(lost), _on_sheet(gained))


def _paired(
    old: Mapping[str, _Wound], new: Mapping[str, _Wound]
) -> Iterator[tuple[str, _Wound | None, _Wound | None]]:
    """Each wound's origin, and how it was and is. One undone and typed again is the same."""
    fresh = {origin: it for origin, it in new.items() if origin not in old}
    for origin, was in old.items():
        again = (it for it in fresh if _is_kept(was, fresh[it]))
        if origin not in new and (retyped := next(again, None)):
            yield origin, was, fresh.pop(retyped)
        else:
            yield origin, was, new.get(origin)
    yield from ((origin, None, it) for origin, it in fresh.items())


def _is_kept(was: _Wound, wanted: _Wound | None) -> bool:
    return wanted is not None and _stage(was.name) == _stage(wanted.name)


def _outcome(
    was: _Wound | None, wanted: _Wound | None, found: _Wound | None, rules: Rules, is_over: bool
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
    is_renamed = was.name != wanted.name and ("secret" in wanted.facts or not is_over)
    name = wanted.name if is_renamed else found.name
    return _Wound(name, {path[2]: value for path, value in edited.items()})


def _moved(found: _Wound, was: _Wound, wanted: _Wound, rules: Rules) -> _Wound:
    """`found`, moved on or back by as many stages as lie between `was` and `wanted`."""
    stages = max((_stages_from(it, rules) for it in (was, wanted)), key=len)
    places = {_stage(it.name): place for place, it in enumerate(stages)}
    now, old, new = (places.get(_stage(it.name)) for it in (found, was, wanted))
    if now is None or old is None or new is None:
        return wanted
    stages[new], stages[now] = wanted, found
    return stages[max(min(now + new - old, len(stages) - 1), 0)]


def _named_apart(wounds: list[_Wound], taken: set[str]) -> Iterator[_Wound]:
    """The wounds, each under its own name if that is free, and else with a new number."""
    for wound in sorted(wounds, key=lambda it: it.name in taken):
        name = first_free(wound.name.rstrip(_NUMBER), taken) if wound.name in taken else wound.name
        taken = {*taken, name}
        yield wound._replace(name=name)


def _on_sheet(wounds: Iterable[_Wound]) -> Lasting:
    facts = ((it.name, it.facts | {"name": it.name}) for it in wounds)
    return {("effects", name, key): value for name, own in facts for key, value in own.items()}


def _in(change: Difference, then: Lasting, side: int) -> dict[str, _Wound]:
    """By origin, the wounds that `change` touches, as they were before it (0) or after it (1)."""
    effects = {path: pair[side] for path, pair in change.items() if path[0] == "effects"}
    names = {path[1] for path in effects}
    # A change that only gives a wound its origin comes from an account that is older than origins.
    names -= {
        path[1]
        for path, (was, _now) in change.items()
        if path[2:] == (ORIGIN,) and not was and (*path[:2], "name") not in change
    }
    unchanged = {path: it for path, it in then.items() if (*path[:2], "name") not in change}
    facts = (unchanged | effects).items()
    sheet = {path: it for path, it in facts if path[1:2] and path[1] in names}
    return _by_origin({path: value for path, value in sheet.items() if value is not None})


def _by_origin(sheet: Lasting) -> dict[str, _Wound]:
    effects: dict[str, Facts] = {}
    for path, value in sheet.items():
        if path[0] == "effects":
            effects.setdefault(path[1], {})[path[2]] = value
    wounds = (_Wound(*it) for it in effects.items() if ORIGIN in it[1] and is_wound(it[1]))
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
