"""Putting the frames that survive back in order, with a blank for each lost record or term."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgpack

from encounter.errors import DamagedLog
from encounter.integrity.frame_search import Piece
from encounter.log import frames
from encounter.log.frames import objects_in
from encounter.log.header import END
from encounter.log.interning import BLANK
from encounter.log.records import Records

_WIDEST_GAP = 2**20  # records or terms in all, so that a made-up number can't claim memory


class Contents(NamedTuple):
    """A frame's records by number and the terms that it defines: all of them, if it is `whole`."""

    piece: Piece
    terms: list[Any]
    records: dict[int, Any]
    whole: bool


def contents_of(piece: Piece) -> Contents:
    """As much of the body as can be decoded."""
    items: list[Any] = []
    with suppress(*frames.UNPACK_ERRORS):
        for item in objects_in(piece.body or b""):
            items.append(item)
    whole = bool(items) and items[-1] is True
    terms: list[Any] = []
    records: dict[int, Any] = {}
    for item in items[:-1] if whole else items:
        number = item[0] if item and type(item) is tuple else None
        if type(item) is dict and type(item.get("terms", ())) is tuple:
            terms += [term if type(term) is bytes else BLANK for term in item.pop("terms", ())]
            if "id" not in item:
                continue
            number = item["id"]
        if type(number) is int and number not in records:
            records[number] = item
        else:
            whole = False
    return Contents(piece, terms, records, whole)


class Rebuilt:
    """Records under their old numbers. `missing` ones never arrived, or made no sense."""

    def __init__(self, fight: str, found: Iterable[Contents]) -> None:
        self.records = Records(fight)
        self.missing: list[int] = []
        self.unplaced: list[Piece] = []
        self._terms_lost = False
        self._blanks_left = _WIDEST_GAP
        as_found = list(_with_positions(found))
        in_order = sorted(as_found, key=lambda entry: entry[0])
        self.reordered = [entry[0] for entry in as_found] != [entry[0] for entry in in_order]
        for first, contents in in_order:
            self._place(first, contents)

    def _place(self, first: int, contents: Contents) -> None:
        records = self.records
        gap = first - records.last - 1
        if not 0 <= gap <= self._blanks_left:
            self.unplaced.append(contents.piece)
            return
        self._terms_lost |= gap > 0
        if contents.terms:
            self._define(contents)
        refused = [not self._add(number, item) for number, item in contents.records.items()]
        if any(refused) or not contents.whole:
            self.unplaced.append(contents.piece)

    def _add(self, number: int, item: Any) -> bool:
        records = self.records
        if not 0 < number - records.last <= self._blanks_left + 1:
            return False
        while records.last + 1 < number:
            self._blanks_left -= 1
            self._add_blank()
        try:
            records.absorb([msgpack.packb(item) + END], 0)
            if type(records.parents[-1]) is not int:
                raise ValueError
        except (DamagedLog, ValueError):
            records.truncate(number, len(records.terms.table))
            self._add_blank()
        return True

    def _add_blank(self) -> None:
        self.missing.append(self.records.add_move())

    def _define(self, contents: Contents) -> None:
        """A frame cites every term that it defines, so its highest citation is its last term."""
        table = self.records.terms.table
        if self._terms_lost:
            highest = max(_citations(contents.records.values()), default=0)
            gap = min(max(highest + 1 - len(contents.terms) - len(table), 0), self._blanks_left)
            self._blanks_left -= gap
            table += [BLANK] * gap
            self._terms_lost = False
        table += contents.terms


def _with_positions(found: Iterable[Contents]) -> Iterator[tuple[int, Contents]]:
    """A frame belongs where its first record does or, having none, after the frame before it."""
    following = 1
    for contents in found:
        yield next(iter(contents.records), following), contents
        following = next(reversed(contents.records), following - 1) + 1


def _citations(records: Iterable[Any]) -> Iterator[int]:
    for record in records:
        with suppress(*frames.UNPACK_ERRORS):
            _number, _parent, changes, story = record
            _time, _round, deed, _typed, *tables, remarks = next(objects_in(story))[:9]
            cited = [row[0] for table in (objects_in(changes), *tables) for row in table]
            yield from (number for number in (deed, *remarks, *cited) if type(number) is int)
