import io
import zipfile
from datetime import date, time

import openpyxl
import pytest

from infrastructure.files.case_files import read_cases


def saved(book):
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def one_cell(value, form=None, column="equals"):
    book = openpyxl.Workbook()
    book.active.append(["input", column])
    book.active.append(["hi", value])
    if form:
        book.active["B2"].number_format = form
    return saved(book)


def with_result(cell):
    """As a spreadsheet program saves a formula. openpyxl saves no result."""
    with zipfile.ZipFile(io.BytesIO(one_cell("=A2"))) as source, zipfile.ZipFile(buffer := io.BytesIO(), "w") as copy:
        for name in source.namelist():
            head, found, rest = source.read(name).partition(b'<c r="B2">')
            copy.writestr(name, head + cell + rest.partition(b"</c>")[2] if found else head)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("value", "form", "text"),
    [
        (42, None, "42"),
        (0, None, "0"),
        (0.1 + 0.2, None, "0.3"),
        (10.5, "0.00", "10.50"),
        (-2.5, "0", "-3"),
        (0.15, "0%", "15%"),
        (501, "00000", "00501"),
        (False, None, "false"),
        (date(2026, 3, 1), None, "2026-03-01"),
        (time(9, 30), "hh:mm", "09:30"),
    ],
)
def test_a_cell_is_the_text_that_it_shows(turns, value, form, text):
    assert turns("cases.xlsx", one_cell(value, form))[0]["checks"] == [{"type": "equals", "value": text}]


@pytest.mark.parametrize(
    ("value", "form", "cause"),
    [("=A2", None, "no saved result"), ("#N/A", None, "#N/A"), (4e15, None, "15 digits"), (5, "$0.00", "region")],
)
def test_a_cell_without_a_sure_text_is_refused_unless_it_is_a_note(refusal, turns, value, form, cause):
    text = refusal("cases.xlsx", one_cell(value, form))
    assert text.startswith("cases.xlsx, sheet 'Sheet', row 2, column B (equals): ")
    assert cause in text
    assert turns("cases.xlsx", one_cell(value, form, "notes")) == [{"input": "hi", "checks": []}]


def test_a_formula_is_its_saved_result(turns):
    assert turns("a.xlsx", with_result(b'<c r="B2"><f>6*7</f><v>42</v></c>'))[0]["checks"][0]["value"] == "42"
    assert turns("a.xlsx", with_result(b'<c r="B2" t="str"><f>""</f><v></v></c>'))[0]["checks"] == []


def test_every_visible_sheet_with_a_header_is_read_and_merged_cells_are_shared(save):
    book = openpyxl.Workbook()
    book.active.append(["Fill in the next sheets."])
    for title in ("One", "Old", "Two"):
        sheet = book.create_sheet(title)
        for row in (["Support"], [], [None, "Input", "Contains"], [None, "a", title], [None, "b"]):
            sheet.append(row)
        sheet.merge_cells("C4:C5")
    book["Old"].sheet_state = "hidden"
    book["Two"]["XFD1048576"].number_format = "0"
    rows = read_cases(save("a.xlsx", saved(book)))
    assert [(row.place, row.given["design"]["turns"][0]["checks"][0]["value"]) for row in rows] == [
        (f"a.xlsx, sheet '{title}', row {number}", title) for title in ("One", "Two") for number in (4, 5)
    ]


def test_a_damaged_workbook_is_refused(refusal):
    assert "damaged" in refusal("cases.xlsx", one_cell(1)[:-200])
