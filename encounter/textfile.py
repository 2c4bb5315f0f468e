"""Reading a text file as people really save it."""

import os
from pathlib import Path

from encounter import limits
from encounter.errors import UnreadableFile
from encounter.wording.language import _

# Left to choose among every encoding, the detector misreads short Windows-1251 files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1251", "cp1252"]


def read_text(path: str | os.PathLike[str], most: int = limits.TEXT_FILE) -> str:
    with Path(path).open("rb") as file:
        return decode(file.read(most + 1), str(path), most)


def decode(data: bytes, name: str, most: int = limits.TEXT_FILE) -> str:
    from charset_normalizer import from_bytes

    if len(data) > most:
        raise UnreadableFile(_("{file} is larger than {size} MiB.", file=name, size=most >> 20))
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None:
        raise UnreadableFile(_("{file} isn't text. Save it as UTF-8.", file=name))
    return str(best)
