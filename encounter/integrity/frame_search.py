"""Finding the frames in a damaged file, and mending those that their checksums can vouch for."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from encounter.log import frames

_HEAD = re.compile(rb"(?=(\x93\xce.{4}\xce.{4}\xc6.{4}))", re.DOTALL)
_BODY_SUM = slice(7, 11)
_CRC_POLYNOMIAL = 0xEDB88320
# Worse damage passes for one flipped bit with a chance of (bits in the body) / 2**32.
_LONGEST_MENDED = 2**19


class Piece(NamedTuple):
    """A stretch of the file: a frame with its `body`, or bytes that can't be read."""

    start: int
    end: int
    body: bytes | None = None
    mended: bool = False


def pieces(data: bytes) -> Iterator[Piece]:
    """The whole file, cut at every head that can be trusted."""
    heads = [at.start() for at in _HEAD.finditer(data) if frames.sound_length(at[1]) is not None]
    for start, end in pairwise(sorted({0, *heads, len(data)})):
        length = frames.sound_length(data[start : start + frames.HEAD_SIZE])
        if length is not None:
            frame_end = min(start + frames.HEAD_SIZE + length, end)
            yield _frame(data[start:frame_end], start, length)
            start = frame_end
        if start < end:
            yield _headless(data[start:end], start)


def _frame(frame: bytes, start: int, length: int) -> Piece:
    body, end = frame[frames.HEAD_SIZE :], start + len(frame)
    if len(body) < length:
        return Piece(start, end)
    syndrome = crc32(body) ^ int.from_bytes(frame[_BODY_SUM])
    if syndrome.bit_count() <= 1:  # the flip, if any, is in the checksum itself
        return Piece(start, end, body, mended=bool(syndrome))
    mended = _flip_back(body, syndrome) if length <= _LONGEST_MENDED else None
    return Piece(start, end, mended, mended=mended is not None)


def _headless(stretch: bytes, start: int) -> Piece:
    """A frame whose length is lost is still whole if what follows its head has the right sum."""
    body = stretch[frames.HEAD_SIZE :].rstrip(b"\0")
    if body and crc32(body).to_bytes(4) == stretch[_BODY_SUM]:
        return Piece(start, start + len(stretch), body, mended=True)
    return Piece(start, start + len(stretch))


def _flip_back(body: bytes, syndrome: int) -> bytes | None:
    """A CRC is linear: what one flipped bit does to it depends only on how far from the end."""
    effect = 1
    for bit in reversed(range(8 * len(body))):
        effect = (effect >> 1) ^ _CRC_POLYNOMIAL if effect & 1 else effect >> 1
        if effect == syndrome:
            mended = bytearray(body)
            mended[bit // 8] ^= 1 << bit % 8
            return bytes(mended)
    return None
