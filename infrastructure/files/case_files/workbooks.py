"""XLSX: each visible sheet that has a header is a table, and each cell is the text that it shows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

import openpyxl

from domain.common.errors import Invalid
from infrastructure.files.case_files.rows import Warn, quoted
from infrastructure.files.case_files.sheets import Rows, WorkbookBudget, rows_of
from infrastructure.files.case_files.tables import NO_HEADER, Line, Table, Unreadable, filled, find_header

_AS_TEXT = "Format the cell as text, and type it again."
_PLAIN_NUMBER = re.compile(r"(0{1,30})(?:\.(0{1,30}))?(%?)")
_ESCAPED_RETURN = re.compile(r"(?:_x000D_|\r)\n?")


def workbook_tables(data: bytes, name: str, any_header: bool, warn: Warn) -> list[Table]:
    tables = []
    visible, hidden = _sheets(data, name)
    for title, rows in visible.items():
        lines = filled(_lines(rows))
        header = find_header(lines, any_header)
        if any_header and not header:
            lines = filled(_lines(rows))
            header = next(lines, None)
        if header:
            tables.append(Table(f"{name}, sheet '{title}', row", header, lines))
        elif any(filled(_lines(rows))):
            warn(f"{name}, sheet {quoted(title)} was skipped: it has no header with `input` or `__expected`.")
    _warn_of_hidden(hidden, name, warn)
    if not tables:
        raise Invalid(name, NO_HEADER)
    return tables


def sheet_lines(data: bytes, name: str, warn: Warn) -> dict[str, Iterator[Line]]:
    """The rows that are not empty, for each visible sheet."""
    visible, hidden = _sheets(data, name)
    _warn_of_hidden(hidden, name, warn)
    return {title: filled(_lines(rows)) for title, rows in visible.items()}


def _warn_of_hidden(titles: list[str], name: str, warn: Warn) -> None:
    for title in titles:
        warn(f"{name}, sheet {quoted(title)} was skipped: it is hidden.")


def _sheets(data: bytes, name: str) -> tuple[dict[str, Rows], list[str]]:
    """The rows of each visible sheet, and the titles of the hidden ones."""
    allowance = WorkbookBudget(name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            allowance.admit(archive)
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            hidden = [sheet.title for sheet in book.worksheets if sheet.sheet_state != "visible"]
            return {sheet.title: rows_of(sheet, _text, allowance) for sheet in visible}, hidden
    except Invalid:
        raise
    except Exception:  # A damaged workbook fails in the zip, XML and openpyxl layers, each with errors of its own.
        raise Invalid(name, "This is not an XLSX workbook, or it is damaged or has a password.") from None


def _lines(rows: Rows) -> Iterator[Line]:
    for number, cells in sorted(rows.items()):
        yield number, [cells.get(column, "") for column in range(1, max(cells, default=0) + 1)]


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:  # A formula: one that gave an empty text has a text's type.
        problem = "The formula has no saved result. Open the workbook in a spreadsheet program, and save it."
        return "" if cell.data_type in ("s", "str") else Unreadable(problem)
    if cell.data_type == "e":
        return Unreadable(f"The cell holds the error {value}.")
    if isinstance(value, str):
        return _ESCAPED_RETURN.sub("\n", value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, time):
        return value.isoformat("auto" if "s" in cell.number_format.lower() else "minutes")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int | float) and abs(value) < 1e15:
        return _number(Decimal(f"{value:.15g}"), cell.number_format)
    return Unreadable(f"A spreadsheet does not keep a duration, or a number of over 15 digits, as typed. {_AS_TEXT}")


def _number(value: Decimal, form: str) -> str:
    if form.lower() in ("general", "@"):
        return f"{value:f}"
    if not (plain := _PLAIN_NUMBER.fullmatch(form.removeprefix("#,##") if abs(value) < 1000 else form)):
        return Unreadable(f"How the number {value:f} is shown depends on the computer's region. {_AS_TEXT}")
    whole, decimals, percent = plain.groups("")
    shown = (value * 100 if percent else value).quantize(Decimal(f"1.{decimals}"), ROUND_HALF_UP, Context(prec=60))
    width = len(whole) + (len(decimals) + 1 if decimals else 0) + (shown < 0)
    return f"{shown:0{width}f}{percent}"
