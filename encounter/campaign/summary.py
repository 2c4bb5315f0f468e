"""What one log comes to: when it was played, who fought, what each of them did, and who won."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cached_property
from itertools import groupby

import attrs

from encounter.analysis.stats import Stats, Tally, added_up
from encounter.campaign.example import is_example
from encounter.events import Event
from encounter.fight import Encounter
from encounter.log.codec import LATEST_TIME
from encounter.model.state import Combatant
from encounter.rules.engine.victory import last_standing, winner_of
from encounter.views.players.knowledge import renames
from encounter.views.titles import title_of
from encounter.wording.spelling import fold


@attrs.frozen
class Part:
    """One combatant's part in a fight. `sheet` is how it ended for them, or how they left it."""

    first_name: str
    sheet: Combatant
    tally: Tally

    @property
    def name(self) -> str:
        return self.sheet.name


@attrs.frozen(eq=False, slots=False)
class Summary:
    """`date` is when the first blow or round came, or else when the fight was prepared."""

    file: str
    date: datetime
    played: bool
    rules: str
    round: int
    ended: bool
    outcome: str | None
    winner: str | None
    parts: tuple[Part, ...]
    is_example: bool = False

    @property
    def title(self) -> str:
        return title_of(self.file)

    @cached_property
    def words(self) -> str:
        """What a search looks through."""
        return fold(" ".join([self.title, *(f"{it.name} {it.sheet.side}" for it in self.parts)]))

    @property
    def sides(self) -> dict[str, list[Part]]:
        sides: dict[str, list[Part]] = {}
        for part in self.parts:
            sides.setdefault(part.sheet.side, []).append(part)
        return sides


def summarise(fight: Encounter, file: str, written: float) -> Summary:
    """`written` is the file's time, which dates a fight that has no events."""
    state, parts = fight.state, _parts(fight)
    deeds = (it for it in fight.events() if it.round or it.actions or it.harm)
    began = next(deeds, None)
    dated = began or next(fight.events(), None)
    time = min(max(dated.time if dated else written, 0), LATEST_TIME)
    left_the_field = last_standing(state) if state.ended and not state.outcome else None
    return Summary(
        file=file,
        date=datetime.fromtimestamp(time),
        played=began is not None,
        rules=fight.rules.name,
        round=state.round,
        ended=state.ended,
        outcome=state.outcome,
        winner=state.winner or winner_of(state, fight.rules) or left_the_field,
        parts=parts,
        is_example=is_example(fight),
    )


def _parts(fight: Encounter) -> tuple[Part, ...]:
    """A name means one person only between renamings, so each such stretch is counted apart."""
    first_names: dict[str, str] = {}
    sheets: dict[str, Combatant] = {}
    tallies: dict[str, Tally] = {}

    def noting_who_leaves(events: Iterable[Event]) -> Iterator[Event]:
        for event in events:
            if event.type == "remove":
                before = fight.at(event.step - 1).combatants
                gone = before.keys() - fight.at(event.step).combatants.keys()
                sheets.update({name: before[name] for name in sorted(gone)})
            yield event

    for renamed, events in groupby(fight.events(), key=renames):
        for old, new in renamed.items():
            first_names[new] = first_names.pop(old, old)
            sheets.pop(old, None)  # they had left once, and come back
            tallies[new] = tallies.pop(old, Tally())
        if not renamed:
            stretch = Stats()
            stretch.add(noting_who_leaves(events))
            for name, tally in stretch.combatants.items():
                tallies[name] = added_up([tallies.get(name, Tally()), tally])
    everyone = {**fight.state.combatants, **sheets, **fight.state.combatants}
    return tuple(
        Part(first_names.get(name, name), one, attrs.evolve(tallies.get(name, Tally()), fights=1))
        for name, one in everyone.items()
    )
