"""What a CSV file and a sheet share: a header somewhere near the top, and a case on each row below it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

from domain.common.errors import Invalid
from infrastructure.files.case_files.columns import CHECKS, COLUMNS, Column, ColumnFault, row_reader
from infrastructure.files.case_files.promptfoo import Suite
from infrastructure.files.case_files.promptfoo_tables import is_promptfoo_header, promptfoo_reader
from infrastructure.files.case_files.rows import CaseRow, RowOrError, quoted

HEADER_WITHIN = 50
MAX_COLUMNS = 1000
NO_HEADER = "No row names the columns. A table needs a header with `input`, or with promptfoo's `__expected`."

Line = tuple[int, list[str]]
"""A row's number and cells."""


class Unreadable(str):
    """Stands for a cell whose text is uncertain, and holds the reason. It is an error only in a column that is read."""


@dataclass(frozen=True)
class Table:
    row_name: str
    """A row's place without its number, such as "cases.csv, line"."""
    header: Line
    body: Iterable[Line]


def filled(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for line in lines if "".join(line[1]).strip())


def header_rank(cells: Sequence[str]) -> int:
    """How much a row looks like a header, from 0. A misspelt `input` counts, so that the error can name it."""
    names = [name for cell in cells if (name := COLUMNS.get(cell))]
    if "input" in names or is_promptfoo_header(cells):
        return 2 + len(names)
    near = any(get_close_matches(cell[:60].strip().lower(), ["input"], cutoff=0.8) for cell in cells[:100])
    return int(near or len(names) > 1 or any(map(CHECKS.get, names)))


def find_header(lines: Iterable[Line], any_header: bool) -> Line | None:
    """Consumes `lines` up to and including the header. A lone "Inputs" is a title if a header follows."""
    doubtful = None
    for line in islice(lines, HEADER_WITHIN):
        rank = header_rank(line[1])
        if any_header:  # Variables have any names, so a word such as "input" is as likely to be a value.
            rank = 2 * is_promptfoo_header(line[1])
        if rank > 1 or (rank and sum(map(bool, line[1])) > 1):
            return line
        doubtful = doubtful or (line if rank else None)
    return doubtful


def table_cases(table: Table, suite: Suite | None, folder: Path | None) -> Iterator[RowOrError]:
    number, header = table.header
    columns = [Column(index, cell.strip()) for index, cell in enumerate(header) if cell.strip()]
    width = columns[-1].index + 1
    if width > MAX_COLUMNS:
        raise Invalid(f"{table.row_name} {number}", f"A table has at most {MAX_COLUMNS:,} columns.")
    unnamed = [index for index, cell in enumerate(header[:width]) if not cell.strip()]
    read: Callable[[list[str]], dict[str, Any]]
    try:
        read = (
            promptfoo_reader(columns, suite or Suite(folder=folder))
            if suite or is_promptfoo_header(header)
            else row_reader(columns, folder)
        )
    except ColumnFault as fault:
        raise fault.at(f"{table.row_name} {number}") from None
    for number, cells in table.body:
        if cells == header:
            continue  # Two files were joined.
        place = f"{table.row_name} {number}"
        try:
            if unnamed or len(cells) != width:
                cells = cells + [""] * (width - len(cells))
                refuse_strays(cells, [*unnamed, *range(width, len(cells))])
            if Unreadable in map(type, cells):
                _refuse_unreadable(cells, columns)
            yield CaseRow(place, read(cells))
        except ColumnFault as fault:
            yield fault.at(place)
        except Invalid as fault:
            yield Invalid(place, fault.detail)


def refuse_strays(cells: list[str], indexes: list[int]) -> None:
    for index in indexes:
        if cell := cells[index].strip():
            raise ColumnFault(
                Column(index, ""),
                f"The row has more cells than the header has names: {quoted(cell)} is under none. "
                "Name the column, or put quotes around a text that has the separator in it.",
            )


def _refuse_unreadable(cells: list[str], columns: list[Column]) -> None:
    for column in columns:
        if isinstance(cells[column.index], Unreadable) and not column.is_remark:
            raise ColumnFault(column, cells[column.index])
