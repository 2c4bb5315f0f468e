"""Packing records into the bodies of frames."""

from collections.abc import Iterator

import msgpack

from encounter.log.codec import citations
from encounter.log.header import END
from encounter.log.records import Records

_ENTRIES_PER_MAP = 1024
_RECORDS_PER_FRAME = 8


def body_of(records: Records, numbers: range, entries: range) -> bytes:
    """One frame's body: the newly interned entries, and then the records that cite them."""
    pack, table = msgpack.Packer().pack, records.interned.table
    parts = [
        pack({"terms": table[at : min(at + _ENTRIES_PER_MAP, entries.stop)], "at": at})
        for at in entries[::_ENTRIES_PER_MAP]
    ]
    return b"".join([*parts, *(pack(records.stored(number)) for number in numbers), END])


def short_bodies(records: Records) -> Iterator[bytes]:
    """All the records, in short frames, so that damage to one frame loses only a few of them."""
    everything, defined = range(1, records.last + 1), 0
    total = len(records.interned.table)
    for start in range(0, max(len(everything), bool(total)), _RECORDS_PER_FRAME):
        numbers, needed = everything[start : start + _RECORDS_PER_FRAME], total
        if numbers.stop < everything.stop:
            cited = citations(map(records.stored, numbers))
            needed = min(max(defined, max(cited, default=-1) + 1), total)
        yield body_of(records, numbers, range(defined, needed))
        defined = needed
