"""The cells of a workbook's sheets, read one row at a time and within limits, since a small file can stand for a lot.

openpyxl's ordinary mode makes an object for every cell that a merge or a link covers, and its read-only rows leave out
the merges. So this takes rows from the parser that both are built on.
"""

import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn
from xml.parsers import expat

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from domain.common.errors import Invalid
from infrastructure.files.case_files.files import MAX_BYTES

MAX_ELEMENTS = 3_000_000
MAX_CELLS = 3_000_000
"""Counting, in each row, the blank ones before its last text."""

Rows = dict[int, dict[int, str]]


class WorkbookBudget:
    """How much more of one workbook may be read."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._elements = self._cells = self._characters = 0

    def admit(self, archive: zipfile.ZipFile) -> None:
        """Checks the size of the archive before any of it is kept in memory."""
        if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
            self._refuse(f"unpacks to more than {MAX_BYTES:,} bytes")
        for entry in archive.infolist():
            parser = expat.ParserCreate()
            parser.StartElementHandler = self._count_element
            parser.EntityDeclHandler = lambda *_: self._refuse("declares XML entities, as no spreadsheet program does")
            with archive.open(entry) as part, suppress(expat.ExpatError):  # Such as a picture.
                while piece := part.read(2**20):
                    parser.Parse(piece)

    def spend(self, cells: int, characters: int = 0) -> None:
        self._cells += cells
        self._characters += characters
        if self._cells > MAX_CELLS:
            self._refuse(f"spreads over more than {MAX_CELLS:,} cells")
        if self._characters > MAX_BYTES:
            self._refuse(f"has more than {MAX_BYTES:,} characters")

    def _count_element(self, *_: object) -> None:
        self._elements += 1
        if self._elements > MAX_ELEMENTS:
            self._refuse(f"unpacks to more than {MAX_ELEMENTS:,} XML elements")

    def _refuse(self, problem: str) -> NoReturn:
        raise Invalid(self._name, f"The workbook {problem}.")


class _FilledCells(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        """None for a blank cell. A formula is its saved result, and does not count as blank if it has none."""
        cell = super().parse_cell(element)
        return None if cell["value"] is None and element.find(FORMULA_TAG) is None else cell


def rows_of(sheet: Any, text_of: Callable[[Any], str], allowance: WorkbookBudget) -> Rows:
    """The rows of a sheet that was opened read-only."""
    book = sheet.parent
    rows: Rows = {}
    with sheet._get_source() as source:
        parser: Any = _FilledCells(
            source, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        for _, cells in parser.parse():
            for cell in filter(None, cells):
                text = rows.setdefault(cell["row"], {})[cell["column"]] = text_of(ReadOnlyCell(sheet, **cell))
                allowance.spend(0, len(text))
    numbers = sorted(rows)
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        shared = rows.get(merged.min_row, {}).get(merged.min_col, "")
        for number in numbers[bisect_left(numbers, merged.min_row) : bisect_right(numbers, merged.max_row)]:
            allowance.spend(len(rows[number]), len(shared))
            shown = {at: text for at, text in rows[number].items() if not merged.min_col <= at <= merged.max_col}
            # A check merged down several rows belongs to each of them that holds something else.
            rows[number] = shown | {merged.min_col: shared} if shown or number == merged.min_row else {}
    allowance.spend(sum(max(cells, default=0) for cells in rows.values()))
    return rows
