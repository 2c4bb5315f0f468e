"""What the players' page shows, as named regions of HTML."""

from collections.abc import Iterator

from encounter.events import Event
from encounter.fight import Encounter
from encounter.model.frozen import FrozenMap, made_of
from encounter.model.state import Combatant, State
from encounter.views.pages import render_cards, render_entry, render_picture
from encounter.views.players import Players
from encounter.web.screens import Entry, Names, Regions, _backwards, _chapter, _Story, _story
from encounter.web.templating import fragment


class PlayersScreen:
    """Nothing reaches a template here that hasn't been through the players' filter."""

    def __init__(self, fight: Encounter, players: Players) -> None:
        self._fight, self._players, self._story = fight, players, _Story(self._entry)

    def regions(self) -> Regions:
        story = self._story.entries(self._with_the_unseen())
        deeds = (it for it in story if it.event.actions or it.event.harm or it.event.checks)
        seen = self._players.state(self._fight.state)
        return {
            "headline": fragment("regions.html", "headline", seen),
            "cards": render_cards(seen, self._fight.rules, self._players),
            "picture": render_picture(seen),
            "latest": fragment("regions.html", "latest", next(deeds, None)),
            "story": _story(story),
        }

    def _with_the_unseen(self) -> Iterator[tuple[Event, Names]]:
        """Whoever is hidden now, or left while hidden, is kept out of the steps before too."""
        fight = self._fight
        unseen = _hidden(fight.state)
        for event in _backwards(fight, fight.state.step):
            if event.type == "remove":
                unseen |= _hidden(fight.at(event.step - 1)) & {event.target}
            yield event, unseen

    def _entry(self, event: Event, unseen: Names) -> Entry | None:
        before, after = (_hiding(self._fight.at(event.step - n), unseen) for n in (1, 0))
        seen = self._players.event(event, before, after)
        if seen is None:
            return None
        return Entry(_chapter(self._fight, seen), seen, render_entry(seen, numbered=False))


def _hidden(state: State) -> Names:
    return frozenset(name for name, one in state.combatants.items() if one.hidden)


def _hiding(state: State, names: Names) -> State:
    everyone = state.combatants
    veiled = {
        name: made_of(Combatant, vars(everyone[name]) | {"hidden": True})
        for name in names & everyone.keys()
    }
    return made_of(State, vars(state) | {"combatants": FrozenMap({**everyone, **veiled})})
