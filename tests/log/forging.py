"""Taking logs apart and forging new ones, with checksums that hold. It uses no reader of ours."""

import struct
from zlib import crc32

import msgpack

END = b"\xc3"
HEAD = 16


def put(path, data):
    """Some file systems flush a file that is written over, which is slow in a loop."""
    path.unlink(missing_ok=True)
    path.write_bytes(data)


def frame(body):
    length = struct.pack(">I", len(body))
    return (
        struct.pack(">BBIBIB", 0x93, 0xCE, crc32(length), 0xCE, crc32(body), 0xC6) + length + body
    )


def frames_of(data):
    """Each frame's bytes, head and all."""
    found = []
    while data:
        size = HEAD + int.from_bytes(data[12:HEAD])
        found.append(data[:size])
        data = data[size:]
    return found


def unpacked(data):
    unpacker = msgpack.Unpacker(strict_map_key=False)
    unpacker.feed(data)
    return list(unpacker)


def packed(items):
    return b"".join(map(msgpack.packb, items if isinstance(items, list | tuple) else [items]))


def items_of(one_frame):
    return unpacked(one_frame[HEAD:-1])


def frame_of(*items):
    return frame(packed(items) + END)


def flipped(data, bit):
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


def with_header(data, **fields):
    first, *rest = frames_of(data)
    return b"".join([frame_of(items_of(first)[0] | fields), *rest])


def with_event(data, *changes, verb="note", command='note "forged"', parent=None):
    """The log and one more event, whose changes are `(path, old, new)` or have a trigger too."""
    items = [item for one in frames_of(data)[1:] for item in items_of(one)]
    table = [one for item in items if isinstance(item, dict) for one in item.get("terms", ())]
    first_term = len(table)
    last = sum(isinstance(item, list) or "id" in item for item in items)
    deed = [verb, command, None, None, None, None, False, False]
    paths = {msgpack.packb(change[0]) for change in changes}
    terms = [msgpack.packb(deed), *sorted(paths - {*table})]
    numbers = {entry: number for number, entry in enumerate(table + terms)}
    rows = [[numbers[msgpack.packb(path)], *values, None][:4] for path, *values in changes]
    story = [0, 0, first_term, "", [], [], [], [], []]
    record = [last + 1, last if parent is None else parent, packed(rows), packed([story])]
    return data + frame_of({"terms": terms}, record)
