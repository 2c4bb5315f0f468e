"""Fold an Encounter log to its final facts, with only `msgpack`: python read_log.py LOG"""

import json
import struct
import sys
from io import BytesIO
from pathlib import Path
from zlib import crc32

import msgpack


def objects(data):
    return msgpack.Unpacker(BytesIO(data), max_buffer_size=len(data) + 1, use_list=False)


def bodies(data):
    """The body of each whole frame. A torn tail is passed over, and damage is an error."""
    at, written = 0, len(data.rstrip(b"\0"))
    while at + 16 <= written:
        length_sum, body_sum, length = struct.unpack_from(">2xIxIxI", data, at)
        marks = bytes(data[at + place] for place in (0, 1, 6, 11))
        if marks != b"\x93\xce\xce\xc6" or crc32(data[at + 12 : at + 16]) != length_sum:
            raise ValueError(f"damaged at byte {at}")
        if at + 16 + length > written:
            return
        body = data[at + 16 : at + 16 + length]
        if crc32(body) != body_sum:
            raise ValueError(f"damaged at byte {at}")
        yield body
        at += 16 + length


def fold(data):
    """Every fact of the fight as it stands, by its path."""
    frames = bodies(data)
    header = next(objects(next(frames, b"\x80")))
    if header.get("format") != "encounter-log":
        raise ValueError("not an Encounter log")
    if header.get("version") not in (1, 2):
        raise ValueError("upgrade this reader: it knows versions 1 and 2")

    terms, events, head = [], {}, 0
    for body in frames:
        for item in objects(body):
            if isinstance(item, tuple):
                head, parent, changes = item[:3]
                events[head] = parent, changes
            elif isinstance(item, dict):
                terms += item.get("terms", ())
                head = item.get("head", head)

    line = []
    while head:
        head, changes = events.pop(head)
        line.append(changes)

    facts = {}
    for changes in reversed(line):
        for path, _old, new, _trigger in objects(changes):
            facts[terms[path]] = new
    return {next(objects(path)): value for path, value in facts.items() if value is not None}


def nested(facts):
    tree = {}
    for (*parents, key), value in facts.items():
        branch = tree
        for parent in parents:
            branch = branch.setdefault(parent, {})
        branch[key] = value
    return tree


if __name__ == "__main__":
    try:
        print(json.dumps(nested(fold(Path(sys.argv[1]).read_bytes())), indent=2, sort_keys=True))
    except (OSError, ValueError) as error:
        sys.exit(f"{sys.argv[1]}: {error}")
