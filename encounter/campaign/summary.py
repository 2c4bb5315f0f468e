"""A summary of one log: when it was played, who fought, what each of them did, and who won."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import cached_property
from itertools import chain, groupby

import attrs

from encounter.analysis.tables.stats import Score, Stats, added_up
from encounter.campaign.example import is_example
from encounter.campaign.folder import Listed
from encounter.campaign.lineage import Lineage, Member
from encounter.events import Event
from encounter.facade import Encounter
from encounter.log.codec import LATEST_TIME
from encounter.model.lasting import Difference, Lasting
from encounter.model.state import Combatant
from encounter.rulebook import Rules
from encounter.rules.engine.victory import last_standing, winner_of
from encounter.views.titles import file_title
from encounter.wording.spelling import fold


@attrs.frozen
class Part:
    """One combatant's record in a fight. `sheet` is as of the fight's end, or of their leaving."""

    member: Member
    sheet: Combatant
    tally: Score
    lasting: Lasting
    sittings: tuple[Difference, ...]
    dropped: Mapping[str, str]  # their weapons that lie on the ground, with the kind of each
    is_in_reach: bool  # they are still in the fight, or can return to it

    @property
    def name(self) -> str:
        return self.member.name

    @property
    def is_standing_by(self) -> bool:
        """Is the combatant alive, and still in the fight?"""
        return not self.member.left_as and self.sheet.life != "dead"


@attrs.frozen(eq=False, slots=False)
class Summary:
    """A summary of one log. `fight` is the id in its header, which its copies share."""

    file: str
    fight: str
    size: int
    record: int
    line: tuple[int, ...]  # the ids of the fight's events, leaving out undone ones
    parents: tuple[int, ...]  # by record number, the event that each event follows
    date: datetime
    played: bool
    rules: Rules
    round: int
    ended: bool
    outcome: str | None
    winner: str | None
    parts: tuple[Part, ...]
    is_example: bool = False

    @property
    def title(self) -> str:
        return file_title(self.file)

    def fork_of(self, event: int) -> int:
        """The last event of `line` that leads to `event`, which may be undone or on a branch."""
        forks, way = self._forks, []
        while event not in forks:
            way.append(event)
            event = max(self.parents[event], 0) if event < len(self.parents) else 0
        forks.update(dict.fromkeys(way, forks[event]))
        return forks[event]

    @cached_property
    def _forks(self) -> dict[int, int]:
        return {it: it for it in (0, *self.line)}

    @cached_property
    def words(self) -> str:
        return fold(" ".join([self.title, *(f"{it.name} {it.sheet.side}" for it in self.parts)]))

    @property
    def sides(self) -> dict[str, list[Part]]:
        sides: dict[str, list[Part]] = {}
        for part in self.parts:
            sides.setdefault(part.sheet.side, []).append(part)
        return sides


def _is_deed(event: Event) -> bool:
    return bool(event.round or event.actions or event.harm)


def _date_of(fight: Encounter, otherwise: float) -> datetime:
    """The time of the fight's first action or round, or else of its first step."""
    dated = next(chain(filter(_is_deed, fight.events()), fight.events()), None)
    return datetime.fromtimestamp(min(max(dated.time if dated else otherwise, 0), LATEST_TIME))


def summarise(fight: Encounter, file: Listed) -> Summary:
    state, lineage = fight.state, Lineage(fight)
    line: list[int] = []
    played = False

    def read() -> Iterator[Event]:
        nonlocal played
        for event in lineage.news():
            line.append(event.id)
            played = played or _is_deed(event)
            yield event

    tallies = _tallies(read(), lineage)
    left_the_field = last_standing(state) if state.ended and not state.outcome else None
    return Summary(
        file=file.name,
        fight=fight.header.fight,
        size=file.size,
        record=fight.last_record,
        line=tuple(line),
        parents=fight.ancestry().parents,
        date=_date_of(fight, file.changed / 1e9),
        played=played,
        rules=fight.rules,
        round=state.round,
        ended=state.ended,
        outcome=state.outcome,
        winner=state.winner or winner_of(state, fight.rules) or left_the_field,
        parts=tuple(_part(lineage, it, tallies) for it in lineage.members),
        is_example=is_example(fight),
    )


def _part(lineage: Lineage, member: Member, tallies: Mapping[Member, Score]) -> Part:
    return Part(
        member,
        lineage.combatant(member),
        attrs.evolve(tallies.get(member, Score()), fights=1),
        lineage.sheet(member),
        lineage.sittings(member),
        {name: kind for name, (holder, kind) in lineage.dropped.items() if holder is member},
        lineage.by_name.get(member.name) is member,
    )


def _tallies(events: Iterable[Event], lineage: Lineage) -> dict[Member, Score]:
    """Each `Member`'s statistics. Two combatants who used the same name are counted separately."""
    tallies: dict[Member, Score] = {}
    for _cast, stretch in groupby(events, key=lambda _event: lineage.recast):
        stats, cast = Stats(), dict(lineage.by_name)
        stats.add(stretch)
        for name, tally in stats.combatants.items():
            if member := cast.get(name):
                tallies[member] = added_up([tallies.get(member, Score()), tally])
    return tallies
