"""What each page shows, as named regions of HTML. None of it grows with the fight's length."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import groupby, islice
from typing import NamedTuple, Self

from markupsafe import Markup

from encounter.events import Event
from encounter.fight import Encounter
from encounter.model.frozen import FrozenMap, made_of
from encounter.model.state import Combatant, State
from encounter.views import status
from encounter.views.pages import render_cards, render_entry, render_picture
from encounter.views.pages.cards import cards
from encounter.views.players import Players
from encounter.views.story import round_title
from encounter.web import actions
from encounter.web.templating import fragment

Regions = dict[str, Markup]

STORY_STEPS = 30
_FURTHEST_BACK = 300  # steps searched for that many entries


class View(NamedTuple):
    """What one of the GM's tabs has chosen to look at. It changes nothing in the fight."""

    at: int | None = None
    actor: str | None = None
    target: str | None = None
    options: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, query: Mapping[str, str]) -> Self:
        at = query.get("at", "")
        step = int(at) if at.isdecimal() and len(at) < 16 else None
        options = tuple((name, query[name]) for name in actions.OPTIONS if query.get(name))
        return cls(step, query.get("actor"), query.get("target"), options)


class _Story:
    """The latest entries, newest first. Each is rendered once while it stays among them."""

    def __init__(self, fight: Encounter) -> None:
        self._fight = fight
        self._told: dict[Hashable, tuple[str, Markup]] = {}

    def chapters(
        self, step: int, render: Callable[[Event], Markup], depends_on: Hashable = None
    ) -> list[tuple[str, list[Markup]]]:
        """A step that renders as nothing takes no place, so secrets don't push the story out."""
        known, self._told = self._told, {}

        def tell(event: Event) -> tuple[str, Markup]:
            key = (event.id, depends_on)
            self._told[key] = known.get(key) or (self._title(event), render(event))
            return self._told[key]

        told = (pair for pair in map(tell, _backwards(self._fight, step)) if pair[1])
        rounds = groupby(islice(told, STORY_STEPS), key=lambda pair: pair[0])
        return [(title, [entry for _title, entry in pairs]) for title, pairs in rounds]

    def _title(self, event: Event) -> str:
        return round_title(
            event.round, started=not event.round and self._fight.at(event.step).ended
        )


def _backwards(fight: Encounter, step: int) -> Iterator[Event]:
    for earlier in range(step, max(step - _FURTHEST_BACK, 0), -1):
        yield from fight.events(earlier, earlier)


class GmScreen:
    def __init__(self, fight: Encounter) -> None:
        self._fight, self._story = fight, _Story(fight)

    def regions(self, view: View, trouble: str) -> Regions:
        fight = self._fight
        now, last, rules = fight.state, fight.last_step, fight.rules
        state = now if view.at is None else fight.at(min(view.at, last))
        present = state.step == now.step
        choice = (view.actor, view.target, view.options, _backwards(fight, now.step))
        panel = actions.panel(now, rules, *choice) if present else None
        story = self._story.chapters(state.step, lambda event: _gm("entry", event))
        # A choice of actor and target lasts until the turn passes, or someone declares.
        moment = f"{now.round} {now.turn} {len(status.yet_to_declare(now, rules))}"
        return {
            "trouble": Markup.escape(trouble),
            "headline": fragment("regions.html", "headline", state),
            "flow": _gm("flow", actions.flow(now, rules) if present else [], now.step, last),
            "cards": _gm("board", cards(state, rules), state, panel, present),
            "picture": render_picture(state),
            "actions": _gm("actions", panel) if present else _gm("elsewhen", state.step, now.step),
            "story": fragment("regions.html", "story", story, state.step - STORY_STEPS),
            "timeline": _gm("timeline", state.step, now.step, last, fight.last_record, moment),
        }


def _gm(macro: str, *arguments: object) -> Markup:
    return fragment("gm_regions.html", macro, *arguments)


class PlayersScreen:
    """Nothing reaches a template here that hasn't been through the players' filter."""

    def __init__(self, fight: Encounter, players: Players) -> None:
        self._fight, self._players, self._story = fight, players, _Story(fight)

    def regions(self) -> Regions:
        whole = self._fight.state
        hidden = frozenset(name for name, one in whole.combatants.items() if one.hidden)
        story = self._story.chapters(whole.step, lambda event: self._entry(event, hidden), hidden)
        seen = self._players.state(whole)
        return {
            "headline": fragment("regions.html", "headline", seen),
            "cards": render_cards(seen, self._fight.rules, self._players),
            "picture": render_picture(seen),
            "latest": fragment("regions.html", "latest", story),
            "story": fragment("regions.html", "story", story),
        }

    def _entry(self, event: Event, hidden: frozenset[str]) -> Markup:
        """Whoever is hidden now is kept out of the past too, as after `add Spy` and `hide Spy`."""
        before, after = (_hiding(self._fight.at(event.step - n), hidden) for n in (1, 0))
        seen = self._players.event(event, before, after)
        return render_entry(seen, numbered=False) if seen else Markup()


def _hiding(state: State, names: frozenset[str]) -> State:
    everyone = state.combatants
    veiled = {
        name: made_of(Combatant, vars(everyone[name]) | {"hidden": True})
        for name in names & everyone.keys()
    }
    return made_of(State, vars(state) | {"combatants": FrozenMap({**everyone, **veiled})})
