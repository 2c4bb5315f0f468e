"""What can be done by pointing at the map, as the GM's page and a phone are told it."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from encounter.commands import Command, Move, Run
from encounter.model.state import Combatant
from encounter.offers.filling import texts_of
from encounter.offers.listing import judged
from encounter.rulebook import Rules
from encounter.rules.engine.stats import run_now, stat_now
from encounter.views.pages.map import map_svg
from encounter.views.players import AnyState
from encounter.wording.language import capital, term

Json = dict[str, Any]


def drawing(state: AnyState, rules: Rules, base: str = "/") -> Markup:
    """The map's region. Its picture is fetched once, from under `base`."""
    return map_svg(state, rules, f"{base}map/{state.map_picture}.webp")


def gaits(one: Combatant, rules: Rules, judge: Callable[[Command], object]) -> list[Json]:
    """The ways in which someone can go now, shortest first. If there is none, a move says why."""
    if not (here := one.place):
        return []
    found = []
    for row, limit in ((Move, stat_now(one, rules, "spd")), (Run, run_now(one, rules))):
        step = row.of(one.name, {"to": here._replace(x=here.x + 0.1).rounded()})
        refusal = judged(step, judge).refusal
        gait = {"order": texts_of(step), "key": "to", "label": capital(term(row.verb))}
        found.append(gait | {"limit": 0 if refusal else limit, "refusal": refusal and refusal.message})
    return [it for it in found if not it["refusal"]] or found[:1]
