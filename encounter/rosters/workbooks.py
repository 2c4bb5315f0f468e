"""Rosters in XLSX workbooks: every visible sheet that has a header."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from encounter.errors import UnreadableFile
from encounter.rosters import tables
from encounter.rosters.roster import Roster, bad, left_out
from encounter.rulebook import Rules
from encounter.wording.language import _
from encounter.wording.spelling import shown

UNPACKED = 32 * 2**20  # bytes
CELLS = 2_000_000  # in the rectangle that holds a sheet's values
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)([0-9]+)["'][^<>]*+(?<!/)>(?!</)""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_EXCEL))


def read(data: bytes, name: str, rules: Rules, rested: bool) -> Roster:
    rosters, passed_over = [], []
    for title, rows in _sheets(data, name):
        place = _("{file}, sheet {title}", file=name, title=shown(title))
        if roster := rows and tables.read_rows(enumerate(rows, 1), place, rules, rested):
            rosters.append(roster)
        elif rows != []:
            passed_over.append(title)
    if not rosters:
        raise tables.no_header(name)
    if passed_over:
        reason = _("These sheets are hidden, or have no name column.")
        rosters.append(Roster((), (left_out(name, passed_over, reason),)))
    return Roster.joined(rosters)


def _sheets(data: bytes, name: str) -> Iterator[tuple[str, list[list[object]] | None]]:
    """Each sheet's title and rows; None for the rows of a hidden one."""
    import python_calamine as calamine

    try:
        _check_size(data, name)
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for sheet in book.sheets_metadata:
                if sheet.visible != calamine.SheetVisibleEnum.Visible:
                    yield sheet.name, None
                elif sheet.typ == calamine.SheetTypeEnum.WorkSheet:
                    cells = book.get_sheet_by_name(sheet.name)
                    rows = cells.to_python(skip_empty_area=False, preserve_errors=True)
                    yield sheet.name, [[getattr(c, "value", c) for c in row] for row in rows]
    except (
        calamine.CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        RuntimeError,
        EOFError,
    ):
        problem = _("It isn't a workbook that can be read. Save it as XLSX or CSV.")
        raise bad(name, problem) from None


def _check_size(data: bytes, name: str) -> None:
    """The reader fills the whole rectangle, so one far-off cell would take all the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.getinfo("xl/workbook.xml")
        parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
        if sum(part.file_size for part in parts) > UNPACKED:
            message = _("{file} unpacks to more than {size} MiB.", file=name, size=UNPACKED >> 20)
            raise UnreadableFile(message)
        for part in parts:
            with archive.open(part) as file:
                cells = _FILLED_CELL.findall(file.read(part.file_size + 1))
            width = max((int(letters[:9], 36) for letters, _row in cells), default=0)
            height = max((int(row[:18]) for _letters, row in cells), default=0)
            if height > tables.ROWS or _column_number(width) * height > CELLS:
                raise tables.too_large(name)


def _column_number(base_36: int) -> int:
    """Letters read as base 36 keep their order; this gives A as 1 and AA as 27."""
    return 26 * _column_number(base_36 // 36) + base_36 % 36 - 9 if base_36 else 0
