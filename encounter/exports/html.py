"""A fight as one web page that plays it back, with no server and no network."""

import json
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple, TextIO

from markupsafe import Markup

from encounter.events import Event
from encounter.exports.chart import Chart
from encounter.exports.heading import date_of, export_title
from encounter.exports.replay_frames import Film
from encounter.exports.replay_map import embedded_pictures
from encounter.facade import Encounter
from encounter.model.draft import apply
from encounter.model.state import State
from encounter.views.pages import environment, render_entry, stylesheet
from encounter.views.players import AnyState, Players
from encounter.views.status import headline
from encounter.views.story import round_title
from encounter.wording.language import _

_MOST_ROUNDS_MARKED = 12


class Chapter(NamedTuple):
    """A round, or what comes before or after the rounds. `first` is its first frame."""

    title: str
    round: int
    first: int
    entries: list[str]


def write(fight: Encounter, out: TextIO, players: Players | None = None) -> None:
    """Write the replay page. With `players`, it shows only what those players saw."""
    film, chart = Film(fight.rules), Chart()
    chapters: list[Chapter] = []
    steps, opening, date = 0, 0, ""
    state: AnyState = fight.at(0)
    film.shoot(state, headline(state))
    for event, state in players.walk(fight) if players else _walk(fight):
        steps, date = steps + 1, date or date_of(event)
        if opening == steps - 1 and not (event.round or event.actions):
            opening = steps
        if not chapters or chapters[-1].round != event.round:
            title = round_title(event.round, started=bool(chapters))
            chapters.append(Chapter(title, event.round, steps, []))
        chapters[-1].entries.append(render_entry(event))
        # A simultaneous round has moved on to the next by the time that it is told.
        title = chapters[-1].title if state.round > event.round > 0 else headline(state)
        film.shoot(state, title, event)
        chart.note(steps, event, state)
    rounds = [chapter for chapter in chapters if chapter.round]
    page = environment("encounter.exports").get_template("replay.html")
    out.writelines(
        page.generate(
            title=export_title(fight, players) or _("A fight, replayed"),
            date=date,
            for_players=players is not None,
            steps=steps,
            opening=opening,
            chapters=chapters,
            marked=rounds[:: len(rounds) // _MOST_ROUNDS_MARKED + 1],
            ending=film.on_screen(),
            has_map=film.has_map,
            pictures=embedded_pictures(fight, film.pictures),
            strips=chart.strips(steps),
            style=Markup(stylesheet() + _own_file("replay.css")),
            script=Markup(_own_file("replay.js")),
            film=_as_script_text(film.to_dict()),
        )
    )


def _walk(fight: Encounter) -> Iterator[tuple[Event, State]]:
    state = fight.at(0)
    for event in fight.events():
        state = apply(state, event.changes)
        yield event, state


def _own_file(name: str) -> str:
    return files("encounter.exports").joinpath("templates", name).read_text(encoding="utf-8")


def _as_script_text(plain: object) -> Markup:
    """JSON that can't end the script element that holds it, nor open a comment there."""
    text = json.dumps(plain, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("</", "<\\/").replace("<!", "\\u003c!"))
