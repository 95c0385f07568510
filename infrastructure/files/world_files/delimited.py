"""Records from CSV and TSV: a header with `id` somewhere near the top, and a record on each row below it."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from domain.common.errors import Invalid
from domain.sandboxes.custom.tables import MAX_ID, id_of
from infrastructure.files.case_files.columns import Column, ColumnFault
from infrastructure.files.case_files.delimited import tables_in
from infrastructure.files.case_files.files import refuse_code_fence
from infrastructure.files.case_files.rows import quoted
from infrastructure.files.case_files.tables import HEADER_WITHIN, MAX_COLUMNS, Line, Table, refuse_strays
from infrastructure.files.world_files.cells import cell_reader, field_of

MAX_CELLS = 3_000_000
"""Counting empty ones, which take no room in the file. More would not fit in a world."""


def delimited_records(text: str, name: str) -> dict[str, Any]:
    refuse_code_fence(text, name)
    tables = tables_in(text, name, _find_header)
    if not tables:
        raise Invalid(name, f"None of the first {HEADER_WITHIN} rows names an `id` column. A table needs one.")
    separator = min(tables, key=lambda each: (tables[each].header[0], -len(tables[each].header[1])))
    table = tables[separator]
    columns = _columns(table)
    rows = _rows(table, columns)
    readers = {
        field: cell_reader(column.heading, [cells[column.index] for _, cells in rows], decimal_comma=separator == ";")
        for field, column in columns.items()
    }
    records: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for number, cells in rows:
        place, record = f"{table.row_name} {number}", {}
        for field, column in columns.items():
            try:
                record[field] = readers[field](cell) if (cell := cells[column.index]) else None
            except ValueError as error:
                raise ColumnFault(column, f"{quoted(cell)} is {error}.").at(place) from None
        if (id := id_of(record["id"])) is None:
            raise Invalid(place, f"The row needs an `id` of at most {MAX_ID} characters.")
        if lines.setdefault(id, number) != number:
            raise Invalid(place, f"The id {quoted(id)} is already on line {lines[id]}.")
        records[id] = record
    return records


def _find_header(lines: Iterable[Line]) -> Line | None:
    return next((line for line in islice(lines, HEADER_WITHIN) if "id" in map(field_of, line[1])), None)


def _columns(table: Table) -> dict[str, Column]:
    """By the field that each gives."""
    number, header = table.header
    columns: dict[str, Column] = {}
    for column in (Column(index, cell.strip()) for index, cell in enumerate(header) if cell.strip()):
        if column.index >= MAX_COLUMNS:
            raise Invalid(f"{table.row_name} {number}", f"A table has at most {MAX_COLUMNS:,} columns.")
        if columns.setdefault(field_of(column.heading), column) is not column:
            raise ColumnFault(column, "An earlier column has the same name.").at(f"{table.row_name} {number}")
    return columns


def _rows(table: Table, columns: dict[str, Column]) -> list[Line]:
    """Each has a cell for every column, without the spaces around it."""
    named = {column.index for column in columns.values()}
    width, rows = max(named) + 1, list[Line]()
    unnamed = [index for index in range(width) if index not in named]
    for number, cells in table.body:
        if cells == table.header[1]:
            continue  # Two files were joined.
        if len(rows) * width > MAX_CELLS:
            raise Invalid(f"{table.row_name} {number}", f"A table has at most {MAX_CELLS:,} cells.")
        row = [cell.strip() for cell in cells] + [""] * (width - len(cells))
        try:
            refuse_strays(row, [*unnamed, *range(width, len(row))])
        except ColumnFault as fault:
            raise fault.at(f"{table.row_name} {number}") from None
        rows.append((number, row))
    return rows
