"""What can be done by pointing at the map, as the GM's page and a phone are told it."""

from collections.abc import Callable, Mapping
from typing import Any

from markupsafe import Markup

from encounter.commands import Command, Move, Run
from encounter.model.frozen import EMPTY
from encounter.model.state import Combatant, State
from encounter.offers.filling import texts_of
from encounter.offers.listing import judged
from encounter.rulebook import Rules
from encounter.rules.decide import Preview
from encounter.rules.engine.stats import run_now, stat_now
from encounter.views.pages.map import map_svg
from encounter.views.players import AnyState
from encounter.wording.language import _, capital, term
from encounter.wording.spelling import same_side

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
        found.append(
            gait | {"limit": 0 if refusal else limit, "refusal": refusal and refusal.message}
        )
    return [it for it in found if not it["refusal"]] or found[:1]


def area_report(state: State, legal: Preview, odds: Mapping[str, tuple[str, str]] = EMPTY) -> Json:
    """Who is in an area. `odds` has, for each, a few letters for their token and the whole of it."""
    user = state.combatants[legal.command.actor or ""]
    caught, told = [], []
    for name in filter(None, (move.target_name for move, _plan in legal.parts)):
        brief, whole = odds.get(name, ("", ""))
        is_friend = same_side(state.combatants[name].side, user.side)
        caught.append({"name": name, "chance": brief, "is_friend": is_friend})
        told.append(f"{name} ({whole})" if whole else name)
    text = _("In it: {names}.", names=", ".join(told)) if told else _("No one is in it.")
    return {"caught": caught, "text": text}
