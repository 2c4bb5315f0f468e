"""Beginning a party's log: from the fights of a folder that has none, or under new rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import attrs

from encounter.campaign.accounts import Account, Share
from encounter.campaign.handover import account_of
from encounter.campaign.other_rules import converted
from encounter.campaign.party import Party
from encounter.campaign.summary import Part, Summary
from encounter.facade import Encounter
from encounter.model.lasting import LIFE, NAME, Lasting, between
from encounter.rules.rulings.carrying import Parcel
from encounter.wording.spelling import fold, same_side

OldAppearance = tuple[Summary, Part]


def under_new_rules(party: Party, empty: Encounter) -> None:
    parcels = [
        _newcomer(
            hero,
            converted(party.sheet(hero), party.log.rules, empty.rules),
            is_retired=bool(member.left_as),
        )
        for hero, member in party.heroes.items()
    ]
    taken = [attrs.evolve(it, is_latest=party.is_latest(it)) for it in party.accounts.values()]
    empty.run(party.carrying("founding", None, parcels, taken))


def from_fights(party: Party, fights: Mapping[str, Summary], on_table: Summary | None) -> None:
    """Build the party from the fights in a release 0.2 folder, which has no party log.

    `fights` maps ids to fights, oldest first. Unplayed fights count only if none has been played.
    """
    counted = {key: it for key, it in fights.items() if it.played} or fights
    people = _followed(counted.values(), lambda part: same_side(part.sheet.side, party.side))
    place = {fight: number for number, fight in enumerate(counted.values())}
    living: dict[str, str] = {}
    parcels = []

    def claim_to_name(hero: str) -> tuple[bool, bool, int, bool]:
        fight, part = people[hero][-1]
        return _is_dead(people[hero]), _is_ousted(people[hero]), -place[fight], not part.is_in_reach

    for hero in sorted(people, key=claim_to_name):
        fight, part = people[hero][-1]
        is_shadowed = not _is_dead(people[hero]) and (
            _is_ousted(people[hero]) or living.setdefault(fold(part.name), hero) != hero
        )
        sheet = converted(part.lasting, fight.rules, party.log.rules)
        parcels.append(_newcomer(hero, sheet, is_retired=is_shadowed))

    shares: dict[Summary, dict[str, Share]] = {fight: {} for fight in fights.values()}
    for hero, appearances in people.items():
        for fight, part in appearances:
            shares[fight][part.member.id] = Share.of(hero, part.sittings)
    for fight in (it for it in fights.values() if it not in place):
        is_next = fight is on_table and fight.date >= max(it.date for it in place)
        for part in (it for it in fight.parts if same_side(it.sheet.side, party.side)):
            if hero := part.member.hero or _bearer_of(part.member.first_name, fight, people):
                # If the GM healed a hero in the upcoming fight, that must reach the party.
                known = (between({}, people[hero][-1][1].lasting),) if hero in people else ()
                is_rested = is_next and known and not part.member.hero
                shares[fight][part.member.id] = Share(hero, known if is_rested else part.sittings)

    def account(key: str, fight: Summary) -> Account:
        heroes = [it.hero for it in shares[fight].values() if it.hero in people]
        is_latest = all(people[hero][-1][0] is fight for hero in heroes)
        return account_of(key, fight, shares[fight], is_latest=is_latest)

    taken = [account(key, fight) for key, fight in fights.items()]
    party.write(party.carrying("founding", None, parcels, taken))


def _followed(
    fights: Iterable[Summary], is_hero: Callable[[Part], bool]
) -> dict[str, list[OldAppearance]]:
    """Hero id -> the fights that they were in. A sheet with no id matches a living hero by name."""
    people: dict[str, list[OldAppearance]] = {}
    living: dict[str, str] = {}
    for fight in fights:
        parts = [part for part in fight.parts if is_hero(part)]
        by_name = [living.pop(fold(part.member.first_name), part.member.id) for part in parts]
        for named, part in zip(by_name, parts, strict=True):
            hero = part.member.hero or named
            people.setdefault(hero, []).append((fight, part))
            if part.lasting[LIFE] != "dead":
                living[fold(part.name)] = hero
    return people


def _bearer_of(name: str, prepared: Summary, people: Mapping[str, list[OldAppearance]]) -> str:
    """The id of the hero called `name` at the date of the fight `prepared`, or "" if none was."""
    bearers = [
        (fight.date > prepared.date, abs(fight.date - prepared.date), hero)
        for hero, appearances in people.items()
        for fight, part in appearances
        if fold(name) in (fold(part.member.first_name), fold(part.name))
        and (fight.date > prepared.date or part.lasting[LIFE] != "dead")
    ]
    return min(bearers)[-1] if bearers else ""


def _is_dead(appearances: Sequence[OldAppearance]) -> bool:
    return appearances[-1][1].lasting[LIFE] == "dead"


def _is_ousted(appearances: Sequence[OldAppearance]) -> bool:
    """Did this hero leave, and a newcomer take their name? Such a hero isn't in the party."""
    return not any(part.is_in_reach for _fight, part in appearances)


def _newcomer(hero: str, sheet: Lasting, *, is_retired: bool) -> Parcel:
    return Parcel(hero, str(sheet[NAME]), between({}, sheet), "retired" * is_retired)
