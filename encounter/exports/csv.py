"""CSV for spreadsheets: one row for each action."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from encounter.events import Event
from encounter.story.event_json import iso_time
from encounter.story.parts import Action
from encounter.views.story import retold

COLUMNS = (
    *("fight", "step", "round", "time", "actor", "verb", "target", "success", "weapon", "defence"),
    *("total", "bar", "metres", "damage", "pool", "absorbed", "location", "critical", "text"),
)
# A spreadsheet that expects semicolons starts a new cell at each one, whatever the quotes.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@＝＋－＠])""")


class Sheet:
    """One table, for any number of fights."""

    def __init__(self, out: TextIO, separator: str = ",") -> None:
        if not out.isatty():
            out.write("\ufeff")  # without it Excel doesn't take the file for UTF-8
        self._rows = csv.writer(out, delimiter=separator, lineterminator="\n")
        self._rows.writerow(COLUMNS)

    def write(self, events: Iterable[Event]) -> None:
        for event in events:
            for action in event.actions:
                self._rows.writerow(map(_cell, _row(event, action)))


def _row(event: Event, action: Action) -> Iterator[object]:
    blow = (action.actor, action.target, action.verb)
    harm = [harm for harm in event.harm if (harm.source, harm.target, harm.cause) == blow]
    yield from (event.fight, event.step, event.round, iso_time(event.time))
    yield from (action.actor, action.verb, action.target, action.success, action.weapon)
    yield from (action.defence, action.total, action.bar, action.metres)
    for field in ("amount", "pool", "absorbed", "location", "critical"):
        yield getattr(harm[0], field) if harm else None
    if len(event.actions) == 1:
        yield event.text
    else:  # a simultaneous round's whole text would be repeated on each of its rows
        yield retold(event, actions=(action,), harm=harm, remarks=(), checks=(), changes=())


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
