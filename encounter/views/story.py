"""An event as lines of text: what happened, then how each check came to its total."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from encounter.events import Event
from encounter.session import Result
from encounter.wording.language import _
from encounter.wording.narration import working


class Line(NamedTuple):
    """`role` is `heading`, `event` or `check`, for a front end that styles them."""

    role: str
    text: str


def check_lines(event: Event) -> list[str]:
    width = max((len(check.who) for check in event.checks), default=0)
    return [f"{check.who:<{width}}  {working(check)}" for check in event.checks]


def tell(result: Result) -> str:
    """The answer to one command."""
    checks = check_lines(result) if isinstance(result, Event) else []
    return "\n  ".join([result.text, *checks])


def round_title(number: int, *, started: bool) -> str:
    if number:
        return _("Round {number}", number=number)
    return _("After the rounds") if started else _("Before the rounds")


def replay(events: Iterable[Event]) -> Iterator[Line]:
    """A fight round by round, each event under its step."""
    current = None
    for event in events:
        if event.round != current:
            yield Line("heading", round_title(event.round, started=bool(current)))
            current = event.round
        yield Line("event", f"{event.step:>4}  {event.text}")
        for text in check_lines(event):
            yield Line("check", f"        {text}")
