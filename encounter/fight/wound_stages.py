"""K2: applying changes to wounds that may have been treated, or healed, since."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from encounter.errors import Refused
from encounter.fight.wound_origins import ORIGIN, UNTRACED
from encounter.fight.wound_records import (
    Wound,
    by_origin,
    named_apart,
    on_sheet,
    without_wounds,
    wounds_in,
)
from encounter.model.lasting import Difference, Lasting, between, patched
from encounter.rulebook import Rules
from encounter.rules.engine.effects import unnumbered
from encounter.rules.engine.wounds import stage_in


def at_present_stages(
    change: Difference, now: Lasting, then: Lasting, rules: Rules, *, is_over: bool
) -> Difference:
    """Rewrite `change` so that it reaches each wound under the name and at the stage it has now.

    `now` is the hero's sheet in the party, and `then` their sheet in the fight that has changed.
    Until that fight `is_over`, the party's wounds also take the numbers that they have in it.
    """
    old, new, present = wounds_in(change, then, 0), wounds_in(change, then, 1), by_origin(now)
    touched = [*old.values(), *new.values()]
    outcomes: dict[str, Wound | None] = {**present}
    in_the_fight, healed = by_origin(then), []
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
    gained = [*named_apart(gained, taken - {it.name for it in lost})]
    # Removing a wound that has healed does nothing, but it tells the GM what can't be carried.
    lost += named_apart(healed, taken | {it.name for it in gained})
    return without_wounds(change, touched) | between(on_sheet(lost), on_sheet(gained))


def _guessed_origin(was: Wound, present: Mapping[str, Wound], rules: Rules) -> str:
    """The origin that a wound has now. If either record is `UNTRACED`, its kind has to do."""
    own = str(was.facts[ORIGIN])
    untraced = (it for it in present if it.startswith(UNTRACED) or own.startswith(UNTRACED))
    likeliest = sorted(untraced, key=lambda it: present[it].name != was.name)
    return next((it for it in likeliest if are_of_a_kind(was, present[it], rules)), own)


def _paired(
    old: Mapping[str, Wound], new: Mapping[str, Wound], rules: Rules
) -> Iterator[tuple[str, Wound | None, Wound | None]]:
    """Each wound's origin, and how it was and is. One undone and typed again is the same."""
    fresh = {origin: it for origin, it in new.items() if origin not in old}
    for origin, was in old.items():
        alike = sorted(fresh, key=lambda it: not _is_kept(was, fresh[it]))
        again = (it for it in alike if are_of_a_kind(was, fresh[it], rules))
        if origin not in new and (retyped := next(again, None)):
            yield origin, was, fresh.pop(retyped)
        else:
            yield origin, was, new.get(origin)
    yield from ((origin, None, it) for origin, it in fresh.items())


def _is_kept(was: Wound, wanted: Wound | None) -> bool:
    return wanted is not None and unnumbered(was.name) == unnumbered(wanted.name)


def are_of_a_kind(one: Wound, other: Wound, rules: Rules) -> bool:
    """Is either wound the other, or what treatment would make of it?"""
    pairs = ((one, other), (other, one))
    return any(_is_kept(it, later) for first, later in pairs for it in _stages_from(first, rules))


def _further_on(one: Wound, other: Wound | None, rules: Rules) -> Wound | None:
    """Of two stages of a wound, the later. None, for a wound that is gone, is the latest."""
    return other and min(one, other, key=lambda it: len(_stages_from(it, rules)))


def _called_as(wound: Wound, others: Mapping[str, Wound]) -> Wound:
    same = others.get(str(wound.facts[ORIGIN]))
    return wound._replace(name=same.name) if same and _is_kept(wound, same) else wound


def _outcome(
    was: Wound | None, wanted: Wound | None, found: Wound | None, rules: Rules
) -> Wound | None:
    """What becomes of the party's wound, `found`, when its fight turns `was` into `wanted`."""
    if not wanted or (was and not found):
        return None
    if not (was and found):
        return found or wanted
    if not _is_kept(was, wanted):
        return _moved(found, was, wanted, rules)
    if not _is_kept(was, found):
        return found._replace(facts=found.facts | {ORIGIN: wanted.facts[ORIGIN]})
    edits = between(*(on_sheet([it._replace(name=found.name)]) for it in (was, wanted)))
    edited = patched(on_sheet([found]), edits)
    is_renamed = was.name != wanted.name and "secret" in wanted.facts
    name = wanted.name if is_renamed else found.name
    return Wound(name, {path[2]: value for path, value in edited.items()})


def _moved(found: Wound, was: Wound, wanted: Wound, rules: Rules) -> Wound:
    """`found`, moved on or back by as many stages as lie between `was` and `wanted`."""
    stages = max((_stages_from(it, rules) for it in (was, wanted, found)), key=len)
    places = {unnumbered(it.name): place for place, it in enumerate(stages)}
    now, old, new = (places.get(unnumbered(it.name)) for it in (found, was, wanted))
    if now is None or old is None or new is None:
        return wanted
    stages[new], stages[now] = wanted, found
    moved = stages[max(min(now + new - old, len(stages) - 1), 0)]
    return moved._replace(facts=moved.facts | {ORIGIN: wanted.facts[ORIGIN]})


def _stages_from(first: Wound, rules: Rules) -> list[Wound]:
    """A wound, and what each further treatment would make of it."""
    stages, seen = [first], set()
    kept = {key: value for key, value in first.facts.items() if key in (ORIGIN, "secret")}
    with suppress(Refused):  # a wound from other rules may name a stage that these lack
        while (then := stages[-1].facts.get("then")) and then not in seen:
            seen.add(then)
            name, facts = stage_in(rules, str(then))
            stages.append(Wound(name, facts | kept))
    return stages
