"""A fight being prepared: what the GM has chosen, and the fight that it makes."""

from collections.abc import Iterator
from itertools import count, groupby
from typing import Literal, NamedTuple

import attrs

from encounter.campaign.bestiary import Catalogue
from encounter.campaign.campaign import Campaign
from encounter.campaign.chronicle import Character
from encounter.campaign.sheets import recruits_from
from encounter.commands import Add
from encounter.errors import Refused
from encounter.fight import Encounter
from encounter.grammar.tokens import quote
from encounter.rosters import Roster, enlist
from encounter.rosters.roster import Recruit
from encounter.rulebook import Rules
from encounter.wording.language import _
from encounter.wording.spelling import shown

Arrival = Literal["as-left", "rested", "fresh"]


class Pick(NamedTuple):
    """So many of one entry of the bestiary. With no `entry`, the sheet is a blank one."""

    entry: str
    name: str
    number: int
    side: str
    hidden: bool = False


@attrs.frozen
class Plan:
    """`party` names the characters who come. `days` counts only if they arrive rested."""

    rules: str
    party: tuple[str, ...] = ()
    arrival: Arrival = "as-left"
    days: int = 1
    picks: tuple[Pick, ...] = ()

    def with_one_more(self, pick: Pick) -> "Plan":
        picks = list(self.picks)
        for place, it in enumerate(picks):
            if (it.entry, it.side) == (pick.entry, pick.side):
                picks[place] = it._replace(number=it.number + pick.number)
                break
        else:
            picks.append(pick)
        return attrs.evolve(self, picks=tuple(picks))

    def with_a_hero(self, side: str) -> "Plan":
        taken = {*self.party, *(it.name for it in self.picks)}
        names = (_("Hero {number}", number=number) for number in count(1))
        hero = Pick("", next(name for name in names if name not in taken), 1, side)
        return attrs.evolve(self, picks=(*self.picks, hero))

    def without(self, place: int) -> "Plan":
        return attrs.evolve(self, picks=self.picks[:place] + self.picks[place + 1 :])


def usual_plan(campaign: Campaign) -> Plan:
    """The usual rules, and those who came through the last fight."""
    party = campaign.chronicle().party
    latest = (it.name for it in party if it.last_fight is party[0].last_fight)
    return Plan(campaign.usual_rules(), tuple(latest))


def prepare(fight: Encounter, plan: Plan, campaign: Campaign, catalogue: Catalogue) -> None:
    """Bring everyone into an empty fight: the party, who then rest, and those who were picked."""
    coming = [it for it in campaign.chronicle().party if it.name in plan.party]
    if party := tuple(_carried_over(coming, campaign, fight.rules, plan.arrival == "fresh")):
        enlist(fight, Roster(party))
        if plan.arrival == "rested":
            fight.do(f"rest {quote('@' + campaign.party_side)} days={plan.days}")
    if plan.picks:
        enlist(fight, Roster(tuple(_picked(it, campaign, catalogue) for it in plan.picks)))


def _carried_over(
    coming: list[Character], campaign: Campaign, rules: Rules, fresh: bool
) -> Iterator[Recruit]:
    for summary, group in groupby(coming, key=lambda it: it.last_fight):
        with campaign.open(summary.file) as fight:
            recruits = recruits_from(fight, [it.name for it in group], rules, fresh=fresh)
        for recruit in recruits:
            placed = attrs.evolve(recruit, place=f"{summary.title}, {recruit.name}")
            yield placed.with_options(side=campaign.party_side)


def _picked(pick: Pick, campaign: Campaign, catalogue: Catalogue) -> Recruit:
    if pick.entry and pick.entry not in catalogue.entries:
        message = _("{name} is no longer in the bestiary.", name=shown(pick.name))
        raise Refused("no-such-opponent", message)
    blank = Recruit(pick.name, Add.of(None, {"name": pick.name}))
    recruit = catalogue.entries[pick.entry].recruit if pick.entry else blank
    side = campaign.party_side if campaign.is_party(pick.side) else pick.side
    options = {**recruit.add.options, "name": pick.name, "hidden": True}
    if not pick.hidden:
        del options["hidden"]
    add = recruit.add.of(None, options)
    return attrs.evolve(recruit, add=add).with_options(count=pick.number, side=side)
