"""Reading a text file as people really save it."""

import math
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from encounter import limits
from encounter.errors import UnreadableFile
from encounter.wording.language import _

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# Left to choose among every encoding, the detector misreads short Windows-1251 files.
_ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252"]
_MIXED_WORD = "[A-Za-z][\u0400-\u04ff]|[\u0400-\u04ff][A-Za-z]"


def read_text(path: str | os.PathLike[str], most: int = limits.TEXT_FILE) -> str:
    with Path(path).open("rb") as file:
        return decode(file.read(most + 1), str(path), most)


def decode(data: bytes, name: str, most: int = limits.TEXT_FILE) -> str:
    from charset_normalizer import from_bytes

    if len(data) > most:
        raise UnreadableFile(_("{file} is larger than {size} MiB.", file=name, size=most >> 20))
    readings = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,  # tables and dice look like noise to it
        language_threshold=math.inf,  # English keys say nothing of the names beside them
        preemptive_behaviour=False,
    )
    best = max(readings, key=_plausibility, default=None)
    if best is None or "\0" in str(best):
        raise UnreadableFile(_("{file} isn't text. Save it as UTF-8.", file=name))
    return str(best)


def _plausibility(reading: "CharsetMatch") -> tuple[bool, ...]:
    """The library ranks by the whole text, so English keys outvote the names beside them."""
    encodings = reading.could_be_from_charset
    whole_words = not re.search(_MIXED_WORD, str(reading))
    return "utf_8" in encodings, reading.bom, whole_words, "cp1251" in encodings
