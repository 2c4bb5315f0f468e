"""JSON Lines: one record of the feed on each line."""

import json
from collections.abc import Iterable
from typing import TextIO

from encounter.exports.feed import Record

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def write(records: Iterable[Record], out: TextIO, *, live: bool = False) -> None:
    for record in records:
        out.write(_encode(record) + "\n")
        if live:
            out.flush()
