"""The form that prepares a fight. Its address holds all of it, so a reload loses nothing."""

from typing import get_args

from starlette.datastructures import QueryParams

from encounter.campaign.bestiary import Catalogue
from encounter.campaign.campaign import Campaign
from encounter.campaign.preparing import Arrival, Pick, Plan, usual_plan
from encounter.web.forms import number_in
from encounter.wording.language import _


def plan_in(form: QueryParams, campaign: Campaign) -> Plan:
    if "rules" not in form:
        return usual_plan(campaign)
    rows = zip(*map(form.getlist, ("entry", "name", "number", "side")), strict=False)
    hidden = form.getlist("hidden")
    picks = tuple(
        Pick(entry, name.strip(), number_in(number) or 1, side.strip(), str(place) in hidden)
        for place, (entry, name, number, side) in enumerate(rows)
    )
    known: dict[str, Arrival] = {it: it for it in get_args(Arrival)}
    arrival = known.get(form.get("arrival", ""), "as-left")
    days = number_in(form.get("days", "")) or 1
    return Plan(form["rules"], tuple(form.getlist("party")), arrival, days, picks)


def after_press(plan: Plan, form: QueryParams, campaign: Campaign, catalogue: Catalogue) -> Plan:
    """The plan, with whatever the pressed button adds or takes away."""
    if (place := number_in(form.get("drop", ""))) is not None:
        return plan.without(place)
    if "hero" in form:
        return plan.with_a_hero(campaign.party_side)
    foes = (it.side for it in reversed(plan.picks) if not campaign.is_party(it.side))
    for button, side in (("ally", campaign.party_side), ("foe", next(foes, _("foes")))):
        if entry := catalogue.entries.get(form.get(button, "")):
            number = entry.recruit.add.options.get("count") or 1
            hidden = bool(entry.recruit.add.options.get("hidden"))
            return plan.with_one_more(Pick(entry.id, entry.name, number, side, hidden))
    return plan


def query_for(plan: Plan) -> str:
    fields = [("rules", plan.rules), ("arrival", plan.arrival), ("days", str(plan.days))]
    fields += [("party", name) for name in plan.party]
    for place, it in enumerate(plan.picks):
        fields += [("entry", it.entry), ("name", it.name), ("number", str(it.number))]
        fields += [("side", it.side), *[("hidden", str(place))] * it.hidden]
    return str(QueryParams(fields))
