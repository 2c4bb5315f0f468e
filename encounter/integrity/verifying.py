"""`verify`: checking a log's bytes, replaying every branch and, if asked, rerunning the rules."""

from typing import Any, NamedTuple

import attrs

from encounter.commands import parse
from encounter.errors import DamagedLog, Refused
from encounter.events import Event
from encounter.fight import Source
from encounter.fight.session import Session
from encounter.integrity.comparing import differing_fields
from encounter.integrity.walking import Family, with_states
from encounter.log.history import off_its_line
from encounter.log.journal import Journal
from encounter.model.state import State
from encounter.wording.language import _


class Disagreement(NamedTuple):
    """A stored event that today's rules refuse, or play differently in these `fields`."""

    logged: Event
    fields: tuple[str, ...]
    now: str

    @property
    def text(self) -> str:
        event = self.logged
        place = _("Step {step} (record {record})", step=event.step, record=event.id)
        if self.fields:
            heading = _("{place} differs in: {fields}", place=place, fields=", ".join(self.fields))
        else:
            heading = _("{place} is refused", place=place)
        logged = _("In the log: {text}", text=event.text)
        return "\n  ".join([heading, logged, _("By the rules: {text}", text=self.now)])

    def to_dict(self) -> dict[str, Any]:
        return {"logged": self.logged.to_dict(), "fields": [*self.fields], "now": self.now}


@attrs.frozen
class Verdict:
    """What `verify` found in an undamaged log. `disagreements` is None unless rules were run."""

    records: int
    events: int
    branches: int
    torn_bytes: int
    disagreements: tuple[Disagreement, ...] | None

    @property
    def text(self) -> str:
        counts = _("The log is sound. Records: {records}, events: {events}, branches: {branches}.")
        lines = [counts.format(records=self.records, events=self.events, branches=self.branches)]
        if self.disagreements:
            lines += [disagreement.text for disagreement in self.disagreements]
            count = len(self.disagreements)
            lines.append(_("Events that the rules decide otherwise: {count}.", count=count))
        elif self.disagreements is not None:
            lines.append(_("The rules decide every event as it was recorded."))
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        found = self.disagreements and [one.to_dict() for one in self.disagreements]
        return attrs.asdict(self, recurse=False) | {"disagreements": found, "text": self.text}


def verify(path: Source, *, rules: bool = False) -> Verdict:
    """Raise `DamagedLog` for the first fault. With `rules`, decide each command again too."""
    journal = Journal.open(path)
    header, records = journal.header, journal.records
    _usable = header.rules  # load the rules now, to find out if they are damaged
    branches = len(journal.history.tree)
    family = Family(records.parents)
    faults = [
        off_its_line(number)
        for number, move in records.moves.items()
        if not family.leads_to(move["head"], move["tip"])
    ]
    session, disagreements = Session(header, journal.history), []
    for found in with_states(records, family):
        if isinstance(found, DamagedLog):
            faults.append(found)
        elif rules and (disagreement := _decide_again(session, *found)):
            disagreements.append(disagreement)
    if faults:
        raise min(faults, key=lambda fault: fault.record)
    disagreements.sort(key=lambda disagreement: disagreement.logged.id)
    torn = journal.file.torn_bytes if journal.file else 0
    events = family.sizes[0] - 1
    return Verdict(records.last, events, branches, torn, tuple(disagreements) if rules else None)


def _decide_again(session: Session, logged: Event, before: State) -> Disagreement | None:
    try:
        command = parse(logged.command, stored=True)
        event, _after = session.decide(
            before, command, logged.id, logged.parent, logged.rolls, logged.seat
        )
    except Refused as refusal:
        return Disagreement(logged, (), refusal.message)
    fields = differing_fields(logged, event)
    return Disagreement(logged, fields, event.text) if fields else None
