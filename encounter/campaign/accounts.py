"""The record of which changes from each fight have been applied to the party's own log."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import attrs

from encounter.errors import UnreadableFile
from encounter.model.frozen import EMPTY
from encounter.model.lasting import NAME, Difference, as_rows, from_rows
from encounter.wording.language import _


class Share(NamedTuple):
    """How one fight changed one hero: `sittings` are already on the hero's sheet in the party.

    `waiting` holds further changes, which the GM has yet to apply or discard. If the fight added
    the hero, `joining` is the sheet with which the party took them in. `applied` is what the latest
    update did to their sheet, which is less than it meant to if, say, a wound had healed since.
    `left` holds the changes that the GM discarded.
    """

    hero: str
    sittings: tuple[Difference, ...]
    waiting: Difference = {}  # noqa: RUF012 (it is never changed)
    joining: Difference = {}  # noqa: RUF012
    applied: Difference = {}  # noqa: RUF012
    left: Difference = {}  # noqa: RUF012

    @classmethod
    def of(cls, hero: str, sittings: tuple[Difference, ...]) -> "Share":
        """The share of a hero who has had all of these `sittings`."""
        return cls(hero, sittings, {}, joining_in(sittings))


def joining_in(sittings: tuple[Difference, ...]) -> Difference:
    """The sitting in which a fight added someone. It is empty if they came from the party."""
    return sittings[0] if sittings and sittings[0].get(NAME, ("", ""))[0] is None else {}


@attrs.frozen
class Account:
    """Which of one fight's changes have been applied to the party. A copied fight has its own.

    As of that update: `record` is the fight log's last record number, `size` its file size, `head`
    its last event id, and `is_latest` whether the fight was the last thing that its heroes did.
    `has_ended` stays true even if the fight's ending is undone.
    """

    id: str
    fight: str
    file: str
    record: int
    size: int
    head: int
    has_ended: bool
    is_latest: bool
    shares: Mapping[str, Share] = EMPTY  # by the id of each `Member` of the fight
    step: int = 0  # the step of the party's log that holds this account; not stored

    @property
    def has_left(self) -> bool:
        return any(it.left for it in self.shares.values())

    def in_pieces(self) -> Iterator["Account"]:
        """One account per hero, to keep log steps short. `size` is 0 in all but the last."""
        shares = [{member: share} for member, share in self.shares.items()] or [{}]
        for share in shares[:-1]:
            yield attrs.evolve(self, shares=share, size=0)
        yield attrs.evolve(self, shares=shares[-1])


def as_json(accounts: Iterable[Account]) -> str:
    """Accounts as JSON. It is ASCII, so Unicode normalisation can't alter the file names in it."""
    return json.dumps([_as_row(it) for it in accounts], separators=(",", ":"))


def _as_row(account: Account) -> list[Any]:
    shares = {
        member: [it.hero, [*map(as_rows, it.sittings)], *map(as_rows, it[2:])]
        for member, it in account.shares.items()
    }
    return [*attrs.astuple(account, recurse=False)[:-2], shares]


def from_json(text: str) -> list[Account]:
    try:
        return [_from_row(*row) for row in json.loads(text)]
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise UnreadableFile(_("The party's log has a step that no campaign wrote.")) from None


def _from_row(*row: Any) -> Account:
    shares = {
        member: Share(str(hero), tuple(map(from_rows, sittings)), *map(from_rows, more))
        for member, (hero, sittings, *more) in row[-1].items()
    }
    key, fight, file, record, size, head, has_ended, is_latest = row[:-1]
    numbers = int(record), int(size), int(head)
    return Account(str(key), str(fight), str(file), *numbers, has_ended, is_latest, shares)
