"""Bringing the party's heroes into a fight, and updating those who have changed since."""

from collections.abc import Iterator

from encounter.campaign.handover import Handover
from encounter.campaign.other_rules import converted
from encounter.campaign.party import Party
from encounter.campaign.wound_sums import summed
from encounter.commands import Carry, Command, Return
from encounter.fight.wound_stages import at_present_stages
from encounter.model.lasting import LIFE, NAME, between, patched
from encounter.rulebook import Rules
from encounter.rules.rulings.carrying import Parcel
from encounter.wording.spelling import fold


def arriving(party: Party, hero: str, rules: Rules) -> Carry:
    """The command that adds one of the party's heroes to a fight, as they are now."""
    sheet = converted(party.sheet(hero), party.log.rules, rules)
    parcel = Parcel(hero, str(sheet[NAME]), between({}, sheet))
    return next(party.carrying("party", None, [parcel]))


def is_behind(handover: Handover) -> bool:
    """Whether an unfinished fight's heroes are out of date, compared with the party's sheets."""
    return not (handover.fight.ended or handover.has_fresh) and any(catching_up(handover))


def catching_up(handover: Handover) -> Iterator[Command]:
    """The commands that update a fight's heroes to match the party's sheets, if any differ.

    The fight keeps changes that the GM has left, or has yet to settle. Dead and retired heroes
    are removed only before the rounds start, since leaving in mid-fight could pass the turn.
    Until then, they also come back if the party has them again.
    """
    party, fight, parcels = handover.party, handover.fight, []
    names = {fold(part.name) for part in fight.parts}
    for claim in handover.claims:
        hero, part, own = claim.hero, claim.part, summed([claim.left, claim.waiting])
        if not (part and part.is_in_reach):
            continue
        is_away = bool(part.member.left_as)
        if part.member.is_excused and party.can_come(hero) and not fight.round:
            is_away = False
            yield Return(part.name)
        if hero not in party.heroes:
            was_ours = hero in party.ever or hero in party.made_here
            if was_ours and part.member.hero and not (fight.round or is_away):
                parcels.append(Parcel(part.member.hero, part.name, {}, "removed"))
            continue
        sheet = converted(party.sheet(hero), party.log.rules, fight.rules)
        sheet = patched(
            sheet, at_present_stages(own, sheet, part.lasting, fight.rules, is_over=True)
        )
        difference, name = between(part.lasting, sheet), fold(str(sheet[NAME]))
        if is_away or (name in names and name != fold(part.name)):
            difference.pop(NAME, None)
        leaves = ""
        if not (fight.round or is_away):
            has_died = LIFE in difference and sheet[LIFE] == "dead"
            leaves = "dead" if has_died else "retired" * bool(party.heroes[hero].left_as)
        if difference or leaves:
            parcels.append(Parcel(part.member.hero or hero, part.name, difference, leaves))
    yield from party.carrying("party", None, parcels)
