"""A fight's changes to heroes in words, for the GM to carry forward or leave."""

from collections.abc import Iterator, Sequence

from encounter.campaign.party import Party
from encounter.model.lasting import NAME, missing_from
from encounter.rules.rulings.carrying import Parcel
from encounter.story.difference_words import points_of, points_told
from encounter.views.layout import first_few
from encounter.wording.language import _, thing

_MOST_NAMED = 8


def pending_text(party: Party, title: str, parcels: Sequence[Parcel]) -> str:
    heroes = (it for it in parcels if it.hero in party.heroes)
    newcomers = [it.name for it in parcels if it.hero not in party.heroes]
    sentences = []
    if changes := "; ".join(words for it in heroes for words in _changes(party, it)):
        sentences.append(_("{fight} has changed: {changes}.", fight=title, changes=changes))
    if newcomers:
        message = _("{fight} has heroes who aren't in the party: {names}.")
        sentences.append(message.format(fight=title, names=first_few(newcomers, _MOST_NAMED)))
    return " ".join(sentences)


def _changes(party: Party, parcel: Parcel) -> Iterator[str]:
    hero, name, difference, _leaves = parcel
    if difference.get(NAME, ("", ""))[1] is None:
        yield _("{who} is no longer in it", who=name)
        return
    gone = missing_from(party.sheet(hero), difference)
    rest = {path: it for path, it in difference.items() if len(path) < 3 or path[1] not in gone}
    if points := points_of(rest):
        yield f"{name} {points_told(points)}"
    if gone:
        message = _("{who} no longer has this, so its change can't be carried: {what}")
        yield message.format(who=name, what=", ".join(map(thing, gone)))
