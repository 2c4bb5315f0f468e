"""An event as lines of text: what happened, then how each check came to its total."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from encounter.events import Event
from encounter.fight import Encounter
from encounter.fight.session import Result
from encounter.log.records import HeadMove
from encounter.model.frozen import altered
from encounter.story.narration import working
from encounter.story.phrases import TRIGGERS
from encounter.views.layout import columns
from encounter.wording.language import _

_MOST_PASSED = 20


class Line(NamedTuple):
    """`role` is `heading`, `event`, `check`, `standing` or `news`: how to style it."""

    role: str
    text: str


def check_lines(event: Event) -> list[str]:
    return columns([(check.who, working(check)) for check in event.checks], indent="")


def tell(result: Result) -> str:
    """The answer to one command."""
    checks = check_lines(result) if isinstance(result, Event) else []
    return "\n  ".join([result.text, *checks])


def retold(event: Event, **parts: object) -> str:
    """Its text, with these parts in place of its own. Empty if that leaves nothing to tell."""
    return altered(event, **parts, command="").text


def round_title(number: int, *, started: bool) -> str:
    if number:
        return _("Round {number}", number=number)
    return _("After the rounds") if started else _("Before the rounds")


def replay(events: Iterable[Event], current: int | None = None) -> Iterator[Line]:
    """A fight round by round, each event under its step. `current` is a round already headed."""
    for event in events:
        if event.round != current:
            yield Line("heading", round_title(event.round, started=bool(current)))
            current = event.round
        yield from step_lines(event)


def step_lines(event: Event) -> Iterator[Line]:
    yield Line("event", f"{event.step:>4}  {event.text}")
    for text in check_lines(event):
        yield Line("check", f"        {text}")


def cast(event: Event) -> set[str]:
    """Everyone who had a part in it."""
    names = {event.actor, event.target}
    names.update(name for action in event.actions for name in (action.actor, action.target))
    names.update(name for harm in event.harm for name in (harm.source, harm.target))
    names.update(name for remark in event.remarks for name in (remark.who, remark.other))
    names.update(check.who for check in event.checks)
    names.update(change.path[1] for change in event.changes if change.trigger in TRIGGERS)
    return {name for name in names if name}


def passage(fight: Encounter, start: int, moves: Iterable[Result]) -> list[str]:
    """The steps that these moves undid or redid, from step `start` to where the fight stands.

    There are none to list unless they all went along one line.
    """
    if not all(map(_is_along_the_line, moves)):
        return []
    low, high = sorted((start, fight.state.step))
    passed = _("Undone: {text}") if fight.state.step < start else _("Redone: {text}")
    events = fight.events(max(low, high - _MOST_PASSED) + 1, min(high, fight.last_step))
    return [passed.format(text=event.text) for event in events]


def _is_along_the_line(move: Result) -> bool:
    return isinstance(move, HeadMove) and move.type in ("undo", "redo") and not move.revision
