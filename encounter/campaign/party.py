"""The party, stored as an ordinary log: its heroes, and which fights' changes they have had."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import attrs

from encounter import limits
from encounter.campaign import accounts
from encounter.campaign.accounts import Account
from encounter.campaign.lineage import Lineage, Member
from encounter.commands import Add, Carry, Command, End, Start, parse
from encounter.errors import Refused
from encounter.events import Event
from encounter.facade import Encounter
from encounter.model.lasting import LIFE, Lasting
from encounter.rules.rulings.carrying import Cause, Parcel, is_an_edit, parcels_json
from encounter.wording.language import _

_LONGEST_STEP = limits.LINE // 3  # characters of JSON in one command, leaving room for escapes


class Party:
    def __init__(self, log: Encounter, side: str) -> None:
        self.log, self.side = log, side
        self.heroes: dict[str, Member] = {}  # every hero by id, even if dead or retired
        self.ever: set[str] = set()  # every hero id ever, even if the name was reused
        self.accounts: dict[str, Account] = {}
        self.updates: dict[str, list[Account]] = {}  # fight id -> its accounts as they were written
        self.made_here: set[str] = set()  # the heroes whom the GM made, even if that is undone
        self.newest: dict[str, int] = {}  # fight id -> last record number applied, even if undone
        self.last_fights: dict[str, str] = {}  # hero id -> the fight in which they last played
        self._closed: set[str] = set()  # the fights whose ending has been applied
        self._lineage = Lineage(log)
        self._written: dict[int, list[Account]] = {}  # log record -> the accounts written in it
        self._fought: dict[str, int] = {}  # hero id -> the last step that applied a fight to them
        self._record = -1
        self.refresh()

    def refresh(self) -> None:
        log = self.log
        log.refresh()
        if (record := log.last_record) == self._record:
            return
        for it in log.records(max(self._record, 0)):
            if isinstance(it, Event) and it.type == Carry.verb:
                self._read(it)
            if isinstance(it, Event) and is_an_edit(it):
                ids = (change for change in it.changes if change.path[2:] == ("hero",))
                self.made_here.update(str(change.new) for change in ids if change.new)
        if not log.state.step:
            self._forget()
        for event in self._lineage.news():
            if event.step == 1:  # after an undo, the events are read again from the start
                self._forget()
            for account in self._written.get(event.id, ()):
                self._enter(account, event.step)
        self.heroes = {it.hero or it.id: it for it in self._lineage.by_name.values()}
        self.ever = {it.hero or it.id for it in self._lineage.members}
        self._record = record

    def _forget(self) -> None:
        self.accounts, self.updates, self.last_fights = {}, {}, {}
        self._fought, self._closed = {}, set()

    def _read(self, event: Event) -> None:
        text = parse(event.command, stored=True).options.get("account", "[]")
        self._written[event.id] = accounts.from_json(text)
        for it in self._written[event.id]:
            self.newest[it.id] = it.record

    def _enter(self, account: Account, step: int) -> None:
        self._fought |= {share.hero: step for share in account.shares.values()}
        self.updates.setdefault(account.id, []).append(account)
        earlier = self.accounts.get(account.id)
        if account.id not in self._closed:  # else an old fight is only being corrected
            self.last_fights |= {share.hero: account.id for share in account.shares.values()}
        if account.has_ended and account.size:  # of an account's pieces, only the last has a size
            self._closed.add(account.id)
        shares = {**(earlier.shares if earlier else {}), **account.shares}
        self.accounts.pop(account.id, None)  # re-insert the account last, to keep step order
        self.accounts[account.id] = attrs.evolve(account, shares=shares, step=step)

    def sheet(self, hero: str) -> Lasting:
        return self._lineage.sheet(self.heroes[hero])

    def can_come(self, hero: str) -> bool:
        member = self.heroes.get(hero)
        return bool(member and not member.left_as and self.sheet(hero)[LIFE] != "dead")

    @property
    def living(self) -> dict[str, str]:
        """Name -> hero id, for the heroes who are neither dead nor retired, in joining order."""
        by_name = {member.name: hero for hero, member in self.heroes.items()}
        here = self.log.state.combatants.values()
        return {
            it.name: by_name[it.name] for it in here if it.life != "dead" and it.name in by_name
        }

    def is_latest(self, account: Account) -> bool:
        """Have the heroes in `account` done nothing since its fight was applied to the party?"""
        heroes = [share.hero for share in account.shares.values() if share.hero in self.heroes]
        steps = (max(self.heroes[it].touched, self._fought[it]) for it in heroes)
        return account.is_latest and max(steps, default=0) <= account.step

    def has_past(self, hero: str, apart_from: str) -> bool:
        """Has the hero been edited in the party, or been in a fight other than `apart_from`?"""
        others = (it for it in self.accounts.values() if it.id != apart_from)
        shares = (share for it in others for share in it.shares.values() if share.sittings)
        is_edited = hero in self.heroes and self.heroes[hero].is_edited
        return is_edited or any(it.hero == hero for it in shares)

    def adapted(self, command: Command) -> Command:
        """Adapt a GM's command for the party's log: `add` makes a hero, and `start` is refused."""
        if isinstance(command, Start | End):
            hint = _("Make a fight, and put it on the table.")
            raise Refused("not-allowed", _("The party's own rounds never start."), hint)
        if isinstance(command, Carry):
            raise Refused("not-allowed", _("Only the campaign writes that step."))
        if isinstance(command, Add):
            given = {"side": self.side, **command.options, "identity": new_identity()}
            return Add.of(None, given, command.typed)
        return command

    def write(self, steps: Iterable[Command]) -> None:
        """Append all the steps or none. Refused as stale if another program has written since."""
        with self.log:  # Windows can't replace a file that is left open
            self.log.run(steps, expect=self._record)
        self.refresh()

    def carrying(
        self,
        cause: Cause,
        title: str | None,
        parcels: Sequence[Parcel],
        taken: Iterable[Account] = (),
    ) -> Iterator[Carry]:
        """The `carry` command that logs changes to heroes, split into several if it is too long."""
        pieces = chain.from_iterable(account.in_pieces() for account in taken)
        for batch in _batches([*parcels, *pieces]):
            heroes = [it for it in batch if isinstance(it, Parcel)]
            entries = [it for it in batch if isinstance(it, Account)]
            options = {
                "cause": cause,
                "title": title,
                "side": self.side,
                "heroes": heroes and parcels_json(heroes),
                "account": entries and accounts.as_json(entries),
            }
            yield Carry.of(None, {key: value for key, value in options.items() if value})


def new_identity() -> str:
    return os.urandom(6).hex()


def _batches(items: list[Parcel | Account]) -> Iterator[list[Parcel | Account]]:
    batch: list[Parcel | Account] = []
    room = _LONGEST_STEP
    for item in items:
        size = len(parcels_json([item]) if isinstance(item, Parcel) else accounts.as_json([item]))
        if batch and size > room:
            yield batch
            batch, room = [], _LONGEST_STEP
        batch.append(item)
        room -= size
    if batch:
        yield batch
