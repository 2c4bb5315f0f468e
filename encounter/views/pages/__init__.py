"""A fight as HTML: the parts that the web table and the exported replay share.

Each `render_` function gives escaped markup that needs only `stylesheet()`: no script, no inline
style and no ids, so a page may hold many of them.
"""

from markupsafe import Markup

from encounter.events import Event
from encounter.rulebook import Rules
from encounter.views.pages.cards import cards
from encounter.views.pages.picture import TIE_WORDS, knots, lay_out
from encounter.views.pages.templating import environment, part, stylesheet
from encounter.views.players import AnyState

__all__ = ["environment", "render_cards", "render_entry", "render_picture", "stylesheet"]


def render_cards(state: AnyState, rules: Rules) -> Markup:
    return part("board", cards(state, rules), state)


def render_picture(state: AnyState) -> Markup:
    """The picture of who is fighting, aiming at, holding and ignoring whom."""
    drawn = [part("skirmish", lay_out(knot, state.turn)) for knot in knots(state)]
    return part("picture", drawn, TIE_WORDS)


def render_entry(event: Event, *, numbered: bool = True) -> Markup:
    """An event as an `<li>` for an `<ol class="story">`."""
    return part("entry", event, numbered)
