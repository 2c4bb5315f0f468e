"""Adding rosters to a fight: the one way in for the shell, the prompt and the web page."""

import re
from collections.abc import Iterator
from typing import cast

import attrs

from encounter.commands import Add, Command, Set, Undo
from encounter.errors import Refused
from encounter.events import Event
from encounter.fight import Encounter
from encounter.fight.session import Result
from encounter.grammar.translation import translated
from encounter.rosters.roster import Recruit, Roster, name_taken_hint
from encounter.wording.language import _, plural


@attrs.frozen
class Enlistment:
    """Who joined, the events that brought them, and what their files held that couldn't be used."""

    names: tuple[str, ...]
    events: tuple[Event, ...]
    skipped: tuple[str, ...]
    played: tuple[Result, ...] = ()

    @property
    def text(self) -> str:
        return plural(
            "Added {count} combatant: {names}.",
            "Added {count} combatants: {names}.",
            len(self.names),
            names=", ".join(self.names),
        )

    @property
    def way_back(self) -> str:
        return _("To go back: {command}", command=translated(Undo(len(self.events))))


def enlist(
    fight: Encounter, *rosters: Roster, then: str = "", expect: int | None = None
) -> Enlistment:
    """Add everyone in one append, or no one. A refusal names the file and the row.

    `then` is a script to play after them, in the same append.
    """
    fight.refresh()
    roster, state = Roster.joined(rosters), fight.state
    if state.round:
        roster = attrs.evolve(roster, recruits=tuple(map(_as_latecomer, roster.recruits)))
    places: list[str] = []

    def lines() -> Iterator[Command | str]:
        for place, command in roster.placed_commands([*state.combatants, *state.removed]):
            places.append(place)
            yield command
        yield from re.split(r"\r\n|\r|\n", then)

    try:
        results = fight.run(lines(), expect=expect)
    except Refused as refusal:
        _relocate(refusal, places)
        raise
    events = cast(list[Event], results[: len(places)])
    paths = [change.path for event in events for change in event.changes]
    names = tuple(path[1] for path in paths if path[2:] == ("seat",))
    return Enlistment(names, tuple(events), roster.skipped, tuple(results[len(places) :]))


def _relocate(refusal: Refused, places: list[str]) -> None:
    """Turn a line of the joined script into a roster's row, or a line of the user's own script."""
    if refusal.line is None:
        return
    if refusal.line > len(places):
        refusal.line -= len(places)
        return
    refusal.message = f"{places[refusal.line - 1]}: {refusal.message}"
    refusal.line = refusal.need = None
    if refusal.code == "name-taken":
        refusal.hint = name_taken_hint()


def _as_latecomer(recruit: Recruit) -> Recruit:
    """A file can't roll real dice, so a latecomer's initiative is rolled for them."""
    options = dict(recruit.add.options)
    if options.pop("dice", None) != "table":
        return recruit
    gear = (*recruit.gear, Set(recruit.name, dice="table"))
    return attrs.evolve(recruit, add=Add.of(None, options), gear=gear)
