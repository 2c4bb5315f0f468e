"""Rosters in TOML: a `[[combatant]]` or a `[Name]` table for each, with the keys of `add`."""

from collections.abc import Iterator
from typing import Any

from encounter import limits
from encounter.errors import too_large
from encounter.rosters.entries import read_entry
from encounter.rosters.headings import NAME, Heading, Headings
from encounter.rosters.roster import Roster, bad, left_out
from encounter.rulebook import Rules
from encounter.textfile import parsed_toml
from encounter.wording.language import _
from encounter.wording.spelling import shown

Table = dict[str, Any]


def read(text: str, name: str, rules: Rules, rested: bool) -> Roster:
    """Plain keys above the first table hold for everyone. A file may also be just one sheet."""
    document, headings = _parse(text, name), Headings(rules)
    shared = {key: value for key, value in document.items() if not _tables_in(value)}
    entries = list(_entries(document, headings))
    parts = [key for key in document if key not in shared]
    is_sheet = all(headings.meaning(key) not in (None, NAME) for key in parts)
    if is_sheet and NAME in map(headings.meaning, shared):
        entries, shared = [document], {}
    defaults, skipped = _known(shared, name, headings)
    rosters = [Roster((), skipped)]
    for number, entry in enumerate(entries[: limits.COMBATANTS + 1], 1):
        label = (isinstance(entry.get("name"), str) and shown(entry["name"])) or number
        place = _("{file}, entry {label}", file=name, label=label)
        own, skipped = _known(entry, place, headings)
        rosters += [read_entry((defaults | own).items(), place, rules, rested), Roster((), skipped)]
    return Roster.joined(rosters)


def _parse(text: str, name: str) -> Table:
    if len(text) > limits.RULES_FILE:
        raise too_large(name, limits.RULES_FILE)
    return parsed_toml(text, name)


def _tables_in(value: object) -> list[Table]:
    values: list[Any] = value if isinstance(value, list) else [value]
    return values if all(isinstance(one, dict) for one in values) else []


def _entries(document: Table, headings: Headings) -> Iterator[Table]:
    for key, value in document.items():
        if isinstance(value, list):
            yield from _tables_in(value)
        elif isinstance(value, dict) and _is_group(value, headings):
            yield from (_named(inner, entry, headings) for inner, entry in value.items())
        elif isinstance(value, dict):
            yield _named(key, value, headings)


def _is_group(table: Table, headings: Headings) -> bool:
    """`[combatants.Marta]`, as against `[Marta.skills]`."""
    return bool(table) and all(
        isinstance(value, dict) and not headings.meaning(key) for key, value in table.items()
    )


def _named(name: str, entry: Table, headings: Headings) -> Table:
    return entry if NAME in map(headings.meaning, entry) else {"name": name, **entry}


def _known(
    entry: Table, place: str, headings: Headings
) -> tuple[dict[Heading, object], tuple[str, ...]]:
    known: dict[Heading, object] = {}
    unknown = []
    for key, value in entry.items():
        if (heading := headings.meaning(key)) is None:
            unknown.append(key)
        elif heading in known:
            raise bad(place, _("{key} is given twice.", key=shown(key)))
        else:
            known[heading] = value
    reason = _("A sheet has no such keys. Skills of your own go under skills.")
    return known, (left_out(place, unknown, reason),) if unknown else ()
