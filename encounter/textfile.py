"""Reading a text file as people really save it."""

import math
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from encounter import limits
from encounter.errors import UnreadableFile, too_large
from encounter.wording.language import _
from encounter.wording.spelling import shown

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# Left to choose among every encoding, the detector misreads short Windows-1251 files.
_ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252"]
_MIXED_WORD = "[A-Za-z][\u0400-\u04ff]|[\u0400-\u04ff][A-Za-z]"
_MOST_DOTS = 200  # in a line: tomllib's time and memory grow with the square of a dotted key


def read_text(path: str | os.PathLike[str], most: int = limits.TEXT_FILE) -> str:
    with Path(path).open("rb") as file:
        return decode(file.read(most + 1), str(path), most)


def decode(data: bytes, name: str, most: int = limits.TEXT_FILE) -> str:
    from charset_normalizer import from_bytes

    if len(data) > most:
        raise too_large(name, most)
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


def parsed(loads: Callable[[str], Any], text: str, name: str, invalid: str) -> Any:
    """What `loads` makes of the text. `invalid` is a message with a `{file}` and a `{problem}`."""
    try:
        return loads(text)
    except ValueError as error:
        problem = shown(str(error), 200)
    except RecursionError:
        problem = _("it is nested too deeply")
    raise UnreadableFile(invalid.format(file=name, problem=problem))


def parsed_toml(loads: Callable[[str], dict[str, Any]], text: str, name: str) -> dict[str, Any]:
    invalid = _("{file} isn't valid TOML: {problem}")
    if any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
        raise UnreadableFile(invalid.format(file=name, problem=_("it is nested too deeply")))
    table: dict[str, Any] = parsed(loads, text, name, invalid)
    return table
