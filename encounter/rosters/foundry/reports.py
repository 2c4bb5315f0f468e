"""What was left out, for everyone at once: first what changes a fight, and last the loot."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import attrs

from encounter.rosters.foundry.contents import Omission, Topic
from encounter.rosters.roster import Recruit, Roster
from encounter.wording.language import _
from encounter.wording.spelling import shown

_LONGEST = 200  # characters in the name of one thing
_MOST_OWNERS = 6  # named beside it; the rest are counted


@attrs.frozen
class Actor(Recruit):
    omissions: tuple[Omission, ...] = ()


def with_report(roster: Roster) -> Roster:
    """Add the report on its Foundry actors to what it skipped."""
    actors = [(one.name, one.omissions) for one in roster.recruits if isinstance(one, Actor)]
    return attrs.evolve(roster, skipped=(*roster.skipped, *report(actors)))


def report(omissions: Sequence[tuple[str, Iterable[Omission]]]) -> Iterator[str]:
    """A line for each topic, which names each thing once, with who had it."""
    owners: dict[Topic, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for who, own in omissions:
        for topic, what in own:
            owners[topic][shown(what, _LONGEST)][who] = None
    everyone = list(dict.fromkeys(who for who, _own in omissions))
    headings = {
        True: _("Not played, though it changes a fight:"),
        False: _("Also left out:"),
    }
    for matters, heading in headings.items():
        topics = [topic for topic in Topic if topic in owners and topic.changes_a_fight == matters]
        if topics:
            yield f"{everyone[0]}. {heading}" if len(everyone) == 1 else heading
        for topic in topics:
            things = _by_owner(owners[topic]) if matters and len(everyone) > 1 else owners[topic]
            yield f"  {_(topic.value)}: {'; '.join(things)}"


def _by_owner(owners: dict[str, dict[str, None]]) -> list[str]:
    """Things that the same combatants have go together, the commonest first."""
    shared = defaultdict(list)
    for what, who in sorted(owners.items(), key=lambda pair: -len(pair[1])):
        shared[tuple(who)].append(what)
    return [f"{', '.join(things)} [{_few(who)}]" for who, things in shared.items()]


def _few(names: tuple[str, ...]) -> str:
    more = f" +{len(names) - _MOST_OWNERS}" if len(names) > _MOST_OWNERS else ""
    return ", ".join(names[:_MOST_OWNERS]) + more
