"""Rosters as rows under a header: CSV and TSV, and the sheets of a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from encounter.errors import too_large
from encounter.rosters.entries import is_empty, read_entry, text_of
from encounter.rosters.headings import NAME, Heading, Headings
from encounter.rosters.roster import Roster, bad, left_out
from encounter.rulebook import Rules
from encounter.wording.language import _, terms
from encounter.wording.spelling import fold, shown

Row = tuple[int, Sequence[object]]  # its number as a spreadsheet shows it, and its cells

CHARACTERS = 4 * 2**20
ROWS = 100_000
COLUMNS = 1_000
TITLE_ROWS = 50
_SEPARATORS = ",;\t|"
_TOTALS = ("total", "totals", "grand total", "subtotal", "sum", "average", "итого", "всего")
# A footnote, a ruled line, `Source: …` or a sentence.
_NOT_A_NAME = re.compile(r"^[#*]|^\W*$|:| \w{3,}\.$")
_REPEATABLE = (Heading("weapons"), Heading("hands"))


def read(text: str, name: str, rules: Rules, rested: bool) -> Roster:
    """The separator is the one under which the header makes the most sense."""
    headings, start = Headings(rules), text[:100_000].splitlines()[:TITLE_ROWS]

    def sense(separator: str) -> int:
        return max((_sense(line.split(separator), headings) for line in start), default=0)

    roster = read_rows(_rows(text, max(_SEPARATORS, key=sense), name), name, rules, rested)
    if roster is None:
        raise no_header(name)
    return roster


def no_header(name: str) -> Exception:
    return bad(
        name, _("There is no header row. Begin with one such as: {row}", row=terms("name,side,ref"))
    )


def _rows(text: str, separator: str, name: str) -> Iterator[Row]:
    text = text.rstrip(f"{separator}\r\n ")  # Excel may save a million empty rows
    if len(text) > CHARACTERS:
        raise too_large(name, CHARACTERS)
    if text.count("\n") + text.count("\r") > 2 * ROWS:
        raise _too_many_cells(name)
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
        raise bad(_row_place(name, number + 1), problem) from None


def _too_many_cells(name: str) -> Exception:
    message = _("A table has at most {rows} rows and {columns} columns.")
    return bad(name, message.format(rows=ROWS, columns=COLUMNS))


def _row_place(name: str, number: int) -> str:
    return _("{file}, row {number}", file=name, number=number)


def _meanings(cells: Sequence[object], headings: Headings) -> list[Heading | None]:
    return [headings.meaning(str(cell)) if cell else None for cell in cells[:COLUMNS]]


def _sense(cells: Sequence[object], headings: Headings) -> int:
    """How many known headings a row has, if one of them is the name."""
    meanings = _meanings(cells, headings)
    return len(set(meanings) - {None}) if NAME in meanings else 0


def read_rows(rows: Iterable[Row], name: str, rules: Rules, rested: bool) -> Roster | None:
    """None if there is no header. Whatever is above it is a title."""
    filled = _filled(rows, name)
    start, headings = list(islice(filled, TITLE_ROWS)), Headings(rules)
    senses = [min(_sense(cells, headings), 2) for _number, cells in start]
    if not any(senses):
        return None
    at = senses.index(max(senses))
    table = _Table(start[at], name, headings)
    body = chain(start[at + 1 :], filled)
    found = Roster.joined(table.read(row, rules, rested) for row in body)
    return Roster(found.recruits, (*table.unused(), *found.skipped))


def _filled(rows: Iterable[Row], name: str) -> Iterator[Row]:
    for number, cells in rows:
        if number > ROWS or any(cells[COLUMNS:]):
            raise _too_many_cells(name)
        if any(cell != "" and not is_empty(cell) for cell in cells):
            yield number, cells[:COLUMNS]


def _remark(cells: Sequence[object]) -> str | None:
    """The first cell of a row that is about the table, and no combatant."""
    first, *rest = [text_of(cell) for cell in cells if not is_empty(cell)]
    is_total = fold(first).rstrip(":") in _TOTALS
    is_note = not rest and _NOT_A_NAME.search(first)
    is_comment = first.startswith(("# ", "//"))
    return first if is_total or is_note or is_comment else None


class _Table:
    """A header, and the reading of the rows under it."""

    def __init__(self, header: Row, name: str, headings: Headings) -> None:
        self.name, self.headings = name, headings
        self._begin(header)
        self.unknown: dict[str, None] = {}

    def _begin(self, header: Row) -> None:
        number, cells = header
        self.titles = [text_of(cell) for cell in cells]
        self.columns = _meanings(cells, self.headings)
        for at, heading in enumerate(self.columns):
            if heading and heading not in _REPEATABLE and heading in self.columns[:at]:
                message = _("The columns '{one}' and '{other}' mean the same. Remove one.")
                one, other = self.titles[self.columns.index(heading)], self.titles[at]
                problem = message.format(one=shown(one), other=shown(other))
                raise bad(_row_place(self.name, number), problem)

    def read(self, row: Row, rules: Rules, rested: bool) -> Roster:
        number, cells = row
        place = _row_place(self.name, number)
        if self._is_header(cells):  # another table, below the first
            self._begin(row)
            return Roster()
        if remark := _remark(cells):
            return Roster((), (left_out(place, [remark], _("It looks like a note or a total.")),))
        if not all(map(is_empty, cells[len(self.columns) :])):
            problem = _("It has more cells than the header. Put a list such as weapons in quotes.")
            raise bad(place, problem)
        known = []
        for at, (heading, cell) in enumerate(zip(self.columns, cells, strict=False)):
            if heading:
                known.append((heading, cell))
            elif self.titles[at] or not is_empty(cell):
                self.unknown[self.titles[at] or _("column {number}", number=at + 1)] = None
        if all(is_empty(cell) for _heading, cell in known):  # its columns are listed as unused
            return Roster()
        return read_entry(known, place, rules, rested)

    def _is_header(self, cells: Sequence[object]) -> bool:
        is_words = not any(str(cell).strip().isdigit() for cell in cells)
        return is_words and _sense(cells, self.headings) >= 2

    def unused(self) -> list[str]:
        reason = _("A sheet has no such columns. Skills of your own go in a skills column.")
        return [left_out(self.name, self.unknown, reason)] if self.unknown else []
