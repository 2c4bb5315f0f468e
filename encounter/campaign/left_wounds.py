"""K2: wounds whose undoing the GM left, and which the fight then gives again."""

from collections.abc import Iterable

from encounter.campaign.wound_sums import summed
from encounter.fight.wound_records import Wound, on_sheet, without_wounds, wounds_in
from encounter.fight.wound_stages import are_of_a_kind
from encounter.model.lasting import Difference, Lasting, between
from encounter.rulebook import Rules
from encounter.rules.engine.effects import unnumbered


def net_of_wounds(
    left: Difference, fresh: Difference, sheet: Lasting, rules: Rules
) -> tuple[Difference, Difference]:
    """`fresh` and `left`, with each change to a wound that the party has had moved into `left`.

    Once the fight's wounds of a kind match the party's again, the party's take their origins.
    """
    had, has = (wounds_in(left, {}, side) for side in (0, 1))
    were, are = (wounds_in(fresh, sheet, side) for side in (0, 1))
    left = without_wounds(left, [*had.values(), *has.values()])
    moved, lost, gained = list[Wound](), list[Wound](), list[Wound]()

    def like(wound: Wound, wounds: dict[str, Wound]) -> list[str]:
        return [origin for origin, it in wounds.items() if are_of_a_kind(it, wound, rules)]

    for origin, wound in (were | are).items():
        is_given_again = origin not in were and len(like(wound, had)) > len(like(wound, has))
        if origin in has or is_given_again:
            moved += filter(None, (were.get(origin), are.get(origin)))
            has[origin] = wound
            if origin not in are:
                del has[origin]
                lost += filter(None, [had.pop(origin, None)])
    for wound in moved:
        old, new = like(wound, had), like(wound, has)
        if sorted(_look(had[it]) for it in old) == sorted(_look(has[it]) for it in new):
            lost += map(had.pop, old)
            gained += map(has.pop, new)
    fresh = summed([*_turning(lost, gained), without_wounds(fresh, moved)])
    return fresh, summed([*_turning(had.values(), has.values()), left])


def _look(wound: Wound) -> tuple[str, int]:
    return unnumbered(wound.name), int(wound.facts.get("days_rested") or 0)


def _turning(old: Iterable[Wound], new: Iterable[Wound]) -> list[Difference]:
    removals = (between(on_sheet([it]), {}) for it in old)
    return [*removals, *(between({}, on_sheet([it])) for it in new)]
