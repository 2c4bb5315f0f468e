"""Keeping the party up to date with its fights, and listing changes that the GM must decide on."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import attrs

from encounter.campaign.accounts import Share
from encounter.campaign.archive import Archive
from encounter.campaign.arrival import catching_up
from encounter.campaign.chronicle import Chronicle
from encounter.campaign.handover import Handover, account_of
from encounter.campaign.party import Party
from encounter.campaign.summary import Summary
from encounter.campaign.table_note import TableNote, read_note
from encounter.errors import EncounterError, Refused

_MOST_TRIES = 5


class Pending(NamedTuple):
    """A fight's changes to heroes, which the GM must accept or discard."""

    fight: str
    title: str
    text: str
    is_foreign: bool
    namesakes: tuple[str, ...]


class Keeper:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._seen: tuple[Chronicle, TableNote | None] | None = None
        self._party_seen: tuple[Party, int] | None = None
        self._pending: list[Pending] = []

    def update(self) -> tuple[Party, Chronicle, list[Pending]]:
        """Apply the fights' new changes to the party, retrying if another program writes."""
        for _try in range(_MOST_TRIES - 1):
            try:
                return self._update()
            except Refused as refusal:
                if refusal.code != "stale":  # if another program wrote first, try again
                    raise
        return self._update()

    def _update(self) -> tuple[Party, Chronicle, list[Pending]]:
        """Apply the fights' changes to the party, repeating until nothing more changes."""
        while True:
            party, note = self._archive.party(), read_note(self._archive.folder)
            chronicle = self._archive.chronicle_with(party)
            if (chronicle, note) == self._seen:
                return party, chronicle, self._pending
            self._take_in(party, chronicle, note)
            self._seen = chronicle, note

    def _take_in(self, party: Party, chronicle: Chronicle, note: TableNote | None) -> None:
        on_table = note and note.fight_in(chronicle)
        has_moved = self._party_seen not in (None, (party, party.log.last_record))
        if on_table and on_table.line[-1:] == (on_table.record,):  # an undone catch-up stays undone
            has_just_joined = any(it.member.joined == on_table.record for it in on_table.parts)
            has_moved |= has_just_joined or self._party_seen is None
        pending = []
        for key, fight in _unsettled(party, chronicle, first=on_table):
            laid_at = note.record if note and fight is on_table else None
            handover = Handover(party, key, fight)
            if _is_taken_unasked(handover, laid_at) and self._take(handover):
                party = self._archive.party()
                has_moved |= laid_at is None
            elif handover.has_reversed_left:  # record it, or a later correction would be offset too
                handover.make("set aside" if handover.text else "carry")
                party = self._archive.party()
            elif not handover.is_only_prepared and (text := handover.text):
                namesakes = tuple(part.name for part in handover.namesakes)
                pending.append(Pending(key, fight.title, text, handover.is_foreign, namesakes))
        if has_moved and on_table and on_table in chronicle.own:
            self._keep_up(Handover(party, chronicle.ids[on_table], on_table))
        self._pending, self._party_seen = pending, (party, party.log.last_record)

    def _take(self, handover: Handover) -> bool:
        """Apply a fight's changes to the party. False if the party's log refuses them."""
        try:
            attrs.evolve(handover, party=self.party_fit_for(handover.fight)).make("follow")
        except Refused as refusal:
            if refusal.code == "stale":
                raise
            return False
        return True

    def party_fit_for(self, fight: Summary) -> Party:
        if (party := self._archive.party()).ever:
            return party
        with self._archive.open(fight.file) as log:
            return self._archive.party_under(log)

    def _keep_up(self, table: Handover) -> None:
        """Update the open fight from the party, unless the fight ended or has unapplied changes."""
        has_ended = table.fight.ended or (table.account and table.account.has_ended)
        if not (has_ended or table.has_fresh):
            with suppress(EncounterError, OSError):
                self._catch_up(table)

    def _catch_up(self, handover: Handover) -> int:
        if not (steps := [*catching_up(handover)]):
            return handover.fight.record
        with self._archive.open(handover.fight.file) as fight:
            fight.run(steps, expect=handover.fight.record)
            return fight.last_record

    def make_ready(self, party: Party, chronicle: Chronicle, fight: Summary) -> int:
        """Sync an unfinished fight with the party, to open it. Returns its last record number."""
        if fight.is_example:
            return fight.record
        key = chronicle.ids[fight]
        if original := chronicle.original_of(fight):
            self._count_apart(Handover(party, key, fight), original, chronicle)
        if fight.ended:
            return fight.record
        handover = Handover(party, key, fight)
        is_taken = _is_taken_unasked(handover, fight.record) and self._take(handover)
        if not is_taken and handover.has_fresh and not handover.is_foreign:
            handover.make("set aside")  # keep the changes for the GM to decide on
        return self._catch_up(Handover(self._archive.party(), key, fight))

    def _count_apart(self, copy: Handover, original: Summary, chronicle: Chronicle) -> None:
        """Track a copy as a separate fight. The GM decides on changes that only the copy has."""
        fight, known = copy.fight, chronicle.accounts.get(chronicle.ids[original])
        shares = {}
        if fight.played:
            files = (self._archive.log(it.file).read_bytes() for it in (original, fight))
            if next(files).startswith(next(files)):
                here = ((it, it.part) for it in copy.claims if it.part)
                shares = {it.member: Share.of(it.hero, part.sittings) for it, part in here}
            elif known:
                shares = {key: it._replace(waiting={}) for key, it in known.shares.items()}
        inherited = account_of(copy.id, fight, shares, is_latest=False)
        attrs.evolve(copy, inherited=inherited).make("set aside" if fight.played else "follow")


def _unsettled(
    party: Party, chronicle: Chronicle, first: Summary | None = None
) -> Iterator[tuple[str, Summary]]:
    """The fights that have changed since the party was updated, or whose changes await the GM."""
    for fight in sorted(chronicle.own, key=lambda it: (it is not first, it.file)):
        known = party.accounts.get(chronicle.ids[fight])
        is_as_known = known and (known.record, known.size) == (fight.record, fight.size)
        if not (known and is_as_known) or any(it.waiting for it in known.shares.values()):
            yield chronicle.ids[fight], fight


def _is_taken_unasked(handover: Handover, laid_at: int | None) -> bool:
    is_prepared = laid_at is None and handover.is_only_prepared
    return handover.is_news and not is_prepared and handover.follows(laid_at)
