"""Rules as a TOML file to edit, with the comments that `standard.toml` has for each key."""

import json
import re
from typing import Any

from encounter.rulebook.loading import FOLDER
from encounter.rulebook.older_rules import Data

_COMMENTED = re.compile(r"(?:\[(?P<table>[\w-]+)\]|(?P<key>[\w-]+) = [^#]*?)(?:  (?P<note># .*))?")


def as_toml(data: Data) -> str:
    notes = _notes()
    lines = [_entry(key, value) for key, value in data.items() if not isinstance(value, dict)]
    for table, entries in data.items():
        if isinstance(entries, dict):
            lines += ["", f"[{_key(table)}]" + notes.get((table, None), "")]
            lines += [
                _entry(key, value) + notes.get((table, key), "") for key, value in entries.items()
            ]
    return "\n".join(lines) + "\n"


def _notes() -> dict[tuple[str, str | None], str]:
    notes, table = {}, ""
    for line in (FOLDER / "standard.toml").read_text("utf-8").splitlines():
        if found := _COMMENTED.fullmatch(line):
            table = found["table"] or table
            if found["note"]:
                notes[table, found["key"]] = "  " + found["note"]
    return notes


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else _value(key)


def _entry(key: str, value: Any) -> str:
    return f"{_key(key)} = {_value(value)}"


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_entry(*item) for item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
