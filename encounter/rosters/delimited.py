"""Rosters as text with separators: CSV, TSV, or a table pasted from Markdown."""

import csv
import io
import re
from collections.abc import Iterator

from encounter.errors import too_large
from encounter.rosters import tables
from encounter.rosters.headings import Headings
from encounter.rosters.roster import Roster, bad
from encounter.rulebook import Rules
from encounter.wording.language import _

CHARACTERS = 4 * 2**20
_SEPARATORS = ",;\t|"


def read(text: str, name: str, rules: Rules, rested: bool) -> Roster:
    """Read a roster, using whichever separator makes the most sense of its header."""
    headings, start = Headings(rules), text[:100_000].splitlines()[: tables.TITLE_ROWS]

    def sense(separator: str) -> tuple[int, int]:
        rows = [line.split(separator)[: tables.COLUMNS] for line in start]
        known = (len({*headings.of_columns(row)} - {None}) for row in rows)
        most = max(known, default=0)
        return most, 0 if most else sum(len(row) > 1 for row in rows)

    return tables.read_rows(_rows(text, max(_SEPARATORS, key=sense), name), name, rules, rested)


def _rows(text: str, separator: str, name: str) -> Iterator[tables.NumberedRow]:
    text = text.rstrip(f"{separator}\r\n ")  # Excel may save a million empty rows
    if len(text) > CHARACTERS:
        raise too_large(name, CHARACTERS)
    if text.count("\n") > 2 * tables.ROWS:
        raise tables.too_many_cells(name)
    edge = f"[{separator}\r\n]"
    padding = "[ \xa0]" if separator == "\t" else "[ \xa0\t]"
    quoted = '"(?P<plain>(?:[^"]|"")*+)"|[“„](?P<curly>[^"“”„\r\n]*+)[”“]'
    cell = re.compile(f"(?:^|(?<={edge})){padding}*+(?:{quoted}){padding}*+(?={edge}|$)")
    tidy = cell.sub(r'"\g<plain>\g<curly>"', text)
    number = 0
    try:
        reader = csv.reader(io.StringIO(tidy, newline=""), delimiter=separator, strict=True)
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error:
        problem = _("A quotation mark is unclosed or out of place, or a cell is far too long.")
        raise bad(tables.row_place(name, number + 1), problem) from None
