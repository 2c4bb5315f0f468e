"""What the players' page shows, as named regions of HTML."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from encounter.fight import Encounter
from encounter.views.pages import render_cards, render_entry, render_picture
from encounter.views.players import Players, SeenEvent
from encounter.views.players.watch import RECENT
from encounter.views.status import verdict
from encounter.views.story import round_title
from encounter.web.templating import fragment


class Entry(NamedTuple):
    """A step of the story: its chapter's title, the event as they saw it, and its markup."""

    chapter: str
    event: SeenEvent
    html: Markup


class PlayersScreen:
    """It reads the fight only through the players' filter, so no template can show more."""

    def __init__(self, fight: Encounter, players: Players) -> None:
        self._rules, self._watch = fight.rules, players.watch(fight)
        self._entry = lru_cache(2 * RECENT)(_entry)

    def regions(self) -> dict[str, Markup]:
        self._watch.catch_up()
        seen = self._watch.view
        story = [self._entry(event, view.ended) for event, view in reversed(self._watch.recent)]
        deeds = (it for it in story if it.event.actions or it.event.harm or it.event.checks)
        return {
            "headline": fragment("regions.html", "headline", seen, verdict(seen, self._rules)),
            "cards": render_cards(seen, self._rules),
            "picture": render_picture(seen),
            "latest": fragment("regions.html", "latest", next(deeds, None)),
            "story": fragment("regions.html", "story", groupby(story, lambda it: it.chapter)),
        }


def _entry(event: SeenEvent, has_ended: bool) -> Entry:
    chapter = round_title(event.round, started=has_ended)
    return Entry(chapter, event, render_entry(event, numbered=False))
