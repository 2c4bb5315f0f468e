import datetime
import io
import re
import zipfile

import openpyxl
import pytest

from encounter.errors import UnreadableFile

ROWS = [["Name", "Ref", "Weapons"], ["Marta", 8.0, "sword,\nknife"], [], ["Osip", "6", None]]


def saved(*sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}")
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_part(data, name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for part in {*old.namelist(), name}:
            new.writestr(part, content if part == name else old.read(part))
    return file.getvalue()


def test_a_workbook_is_the_same_as_its_csv(imported):
    data = saved([["Our party"], [], *([None, *row] for row in ROWS)])
    assert imported(data, "p.xlsx") == imported('name,ref,weapons\nMarta,8,"sword,knife"\nOsip,6,')


def test_every_visible_table_is_read_and_the_other_sheets_are_listed(imported):
    def hide(book):
        book["S3"].sheet_state = "hidden"

    data = saved([["Loot", 3]], ROWS, [["name"], ["Thug"]], [["name"], ["Spy"]], change=hide)
    here, skipped = imported(data, "p.xlsx")
    assert list(here) == ["Marta", "Osip", "Thug"]
    assert "not used: S0, S3." in skipped


@pytest.mark.parametrize("cell", ["#REF!", datetime.date(2020, 3, 2), 7.5, True])
def test_a_cell_that_is_no_number_names_the_sheet_and_the_row(imported, cell):
    with pytest.raises(UnreadableFile, match=r"p\.xlsx, sheet S0, row 4: (ref needs|.* is a date)"):
        imported(saved([[], ["name", "ref"], [], ["A", cell]]), "p.xlsx")


def test_a_side_merged_over_rows_holds_for_each(imported):
    rows = [["side", "name"], ["gang", "A"], [None, "B"], [None, "C"]]
    here, _skipped = imported(saved(rows, change=lambda book: book["S0"].merge_cells("A2:A3")))
    assert [one.side for one in here.values()] == ["gang", "gang", "C"]


def test_formatting_far_from_the_table_is_no_fault(imported):
    def paint(book):
        book["S0"]["XFD1000000"].number_format = "0.0"

    assert list(imported(saved(ROWS, change=paint), "p.xlsx")[0]) == ["Marta", "Osip"]


def test_what_would_fill_the_memory_is_refused(imported):
    sheet, cell = "xl/worksheets/sheet2.xml", "<c><v>1</v></c>"
    far = saved(ROWS, change=lambda book: book["S0"].cell(90_000, 900, "x"))
    unplaced = f'<sheetData><row>{cell * 900}</row><row r="90000">{cell}</row></sheetData>'
    long_text = with_part(far, "xl/sharedStrings.xml", f"<si><t>{'x' * 10**6}</t></si>")
    repeated = "".join(f'<c r="A{row}" t="s"><v>0</v></c>' for row in range(1, 1000))
    for data in (far, with_part(far, sheet, unplaced), with_part(long_text, sheet, repeated)):
        with pytest.raises(UnreadableFile, match="too large"):
            imported(data, "p.xlsx")
    with pytest.raises(UnreadableFile, match="unpacks to more than 32 MiB"):
        imported(with_part(far, sheet, " " * 33 * 2**20), "p.xlsx")


def test_what_isnt_a_workbook_is_refused(imported):
    whole = saved(ROWS)
    broken = with_part(whole, "xl/workbook.xml", "<workbook><sheets><sheet")
    for data in (whole[:-200], broken, b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(UnreadableFile, match="Save it as XLSX or CSV"):
            imported(data, "p.xlsx")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["Marta", "=5*6"], "sheet S1, row 2: B2 is a formula with no stored value"),
        (["=S0!A1", "=5*6"], "row 2: A2 is a formula"),
        (["Marta", datetime.date(2027, 12, 30)], "row 2: '2027-12-30' is a date .* as text"),
        (["Marta", datetime.time(2, 4)], "is a date or a time"),
    ],
)
def test_what_a_spreadsheet_lost_is_named(imported, row, message):
    with pytest.raises(UnreadableFile, match=message):
        imported(saved([["Notes"]], [["name", "hp"], row]), "p.xlsx")


def test_a_formula_is_its_stored_value_and_one_that_isnt_read_does_no_harm(imported):
    data = saved([["name", "hp", "xp"], ["Marta", "=5*6", "=1+1"], ["Total", "=SUM(B2)"]])
    part = "xl/worksheets/sheet2.xml"
    xml = zipfile.ZipFile(io.BytesIO(data)).read(part)

    def storing(value):
        return with_part(
            data, part, re.sub(rb"(5\*6</f>)<v ?(/|></v)>", rb"\1<v>%d</v>" % value, xml)
        )

    assert imported(storing(30), "p.xlsx")[0]["Marta"].hp == 30
    with pytest.raises(UnreadableFile, match="B2 is a formula"):
        imported(
            storing(0), "p.xlsx"
        )  # a writer's stand-in, in a workbook marked as not worked out


def test_a_sheet_without_names_is_listed_or_if_alone_explained(imported):
    nameless = [["Kind", "ref", "dex"], ["Wolf", 1, 2]]
    assert "not used: S0" in imported(saved(nameless, ROWS), "p.xlsx")[1]
    with pytest.raises(UnreadableFile, match="sheet S0, row 1: The header has no column"):
        imported(saved(nameless), "p.xlsx")
