"""A fight as HTML: the parts that the web table and the exported replay share.

Each `render_` function gives escaped markup that needs only `stylesheet()`: no script, no inline
style and no ids, so a page may hold many of them.
"""

from markupsafe import Markup

from encounter.events import Event
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.views.pages.cards import cards
from encounter.views.pages.picture import TIE_WORDS, knots, lay_out
from encounter.views.pages.templating import environment, part, stylesheet
from encounter.views.players import Players

__all__ = ["environment", "render_cards", "render_entry", "render_picture", "stylesheet"]


def render_cards(state: State, rules: Rules, players: Players | None = None) -> Markup:
    """A card for each combatant, in turn order. With `players`, give their view of the state."""
    return part("board", cards(state, rules, players), state)


def render_picture(state: State) -> Markup:
    """Who is fighting, aiming at, holding and ignoring whom."""
    drawn = [part("skirmish", lay_out(knot, state.turn)) for knot in knots(state)]
    return part("picture", drawn, TIE_WORDS)


def render_entry(event: Event, *, numbered: bool = True) -> Markup:
    """An `<li>` for an `<ol class="story">`. For players, give what `Players.event` returned."""
    return part("entry", event, numbered)
