"""What each page shows, as named regions of HTML. None of it grows with the fight's length."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby, islice, starmap
from typing import NamedTuple, Self

from markupsafe import Markup

from encounter.events import Event
from encounter.fight import Encounter
from encounter.views import status
from encounter.views.pages import render_picture
from encounter.views.pages.cards import cards
from encounter.views.story import round_title
from encounter.web import actions
from encounter.web.forms import number_in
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
        step = number_in(query.get("at", ""))
        options = tuple((name, query[name]) for name in actions.OPTIONS if query.get(name))
        return cls(step, query.get("actor"), query.get("target"), options)


Names = frozenset[str]


class Entry(NamedTuple):
    """A step of the story: its chapter's title, the event as the reader has it, and its markup."""

    chapter: str
    event: Event
    html: Markup


class _Story:
    """The latest entries, newest first. Each is rendered once while it stays among them."""

    def __init__(self, tell: Callable[[Event, Names], Entry | None]) -> None:
        self._tell = tell
        self._told: dict[tuple[int, Names], Entry | None] = {}

    def entries(self, steps: Iterable[tuple[Event, Names]]) -> list[Entry]:
        """Each event comes with those to keep out of it. One that isn't told takes no place."""
        known, self._told = self._told, {}

        def tell(event: Event, unseen: Names) -> Entry | None:
            key = (event.id, unseen)
            self._told[key] = known[key] if key in known else self._tell(event, unseen)
            return self._told[key]

        return [*islice(filter(None, starmap(tell, steps)), STORY_STEPS)]


def _chapter(fight: Encounter, event: Event) -> str:
    return round_title(event.round, started=not event.round and fight.at(event.step).ended)


def _story(entries: list[Entry], earlier: int = 0) -> Markup:
    chapters = groupby(entries, key=lambda entry: entry.chapter)
    return fragment("regions.html", "story", chapters, earlier)


def _backwards(fight: Encounter, step: int) -> Iterator[Event]:
    for earlier in range(step, max(step - _FURTHEST_BACK, 0), -1):
        yield from fight.events(earlier, earlier)


class GmScreen:
    def __init__(self, fight: Encounter) -> None:
        self._fight, self._story = fight, _Story(self._entry)

    def regions(self, view: View, trouble: str) -> Regions:
        fight = self._fight
        now, last, rules = fight.state, fight.last_step, fight.rules
        state = now if view.at is None else fight.at(min(view.at, last))
        present = state.step == now.step
        choice = (view.actor, view.target, view.options, _backwards(fight, now.step))
        panel = actions.panel(now, rules, *choice) if present else None
        story = self._story.entries((it, frozenset()) for it in _backwards(fight, state.step))
        # A choice of actor and target lasts until the turn passes, or someone declares.
        moment = f"{now.round} {now.turn} {len(status.yet_to_declare(now, rules))}"
        ways = fight.can_undo, fight.can_redo
        return {
            "trouble": Markup.escape(trouble),
            "headline": fragment("regions.html", "headline", state, status.verdict(state, rules)),
            "flow": _gm("flow", actions.flow(now, rules) if present else [], *ways),
            "cards": _gm("board", cards(state, rules), state, panel, present),
            "picture": render_picture(state),
            "actions": _gm("actions", panel) if present else _gm("elsewhen", state.step, now.step),
            "story": _story(story, state.step - STORY_STEPS),
            "timeline": _gm("timeline", state.step, now.step, last, fight.last_record, moment),
        }

    def _entry(self, event: Event, _unseen: Names) -> Entry:
        return Entry(_chapter(self._fight, event), event, _gm("entry", event))


def _gm(macro: str, *arguments: object) -> Markup:
    return fragment("gm_regions.html", macro, *arguments)
