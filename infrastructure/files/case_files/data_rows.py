"""The rows of a data set, whose fields may have any names, in each format that a case file can have."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import chain, islice
from operator import getitem
from pathlib import PurePath
from typing import Any

from domain.common.errors import Invalid
from domain.common.json_paths import parse_locator
from infrastructure.files.case_files.columns import Column, ColumnFault
from infrastructure.files.case_files.delimited import tables_in
from infrastructure.files.case_files.documents import Document
from infrastructure.files.case_files.field_paths import lists_in, steps_of
from infrastructure.files.case_files.files import DELIMITED, RECORDS, WORKBOOKS, suffix_of, text_of
from infrastructure.files.case_files.mappings import FieldMapping, Row, listed
from infrastructure.files.case_files.rows import Warn, quoted
from infrastructure.files.case_files.tables import HEADER_WITHIN, MAX_COLUMNS, Line, refuse_strays

PlacedRow = tuple[str, Row]


class RowsNotFound(Invalid):
    """A document does not show which of its lists holds the rows."""

    def __init__(self, name: str, problem: str, lists: list[str]) -> None:
        super().__init__(name, f"{problem} It has lists of objects at {listed(lists)}." if lists else problem)
        self.lists = lists


def data_rows(name: str, data: bytes, mapping: FieldMapping, warn: Warn) -> Iterator[PlacedRow | Invalid]:
    """Yields a bad row's refusal and goes on. Raises one when the rest of the file cannot be read."""
    suffix = suffix_of(PurePath(name))
    if mapping.rows and suffix in (*WORKBOOKS, *DELIMITED):
        raise Invalid(name, "`rows` is for JSON and YAML. A table's rows are those below its header.")
    if suffix in WORKBOOKS:
        yield from _workbook_rows(name, data, mapping, warn)
        return
    document = Document(name, text_of(data, name))
    if suffix in DELIMITED:
        tables = tables_in(document.text, name, lambda lines: next(lines, None)).values()
        if readings := [_Table.of(each.row_name, chain([each.header], each.body), mapping) for each in tables]:
            yield from max(readings, key=lambda table: (table.has_input, table.width)).rows(mapping)
    elif suffix in RECORDS:
        for record in document.records():
            try:
                yield from _object_rows(record, mapping.rows)
            except Invalid as fault:
                yield fault
    else:
        yield from _object_rows(document, mapping.rows)


def _object_rows(document: Document, path: str | None) -> Iterator[PlacedRow | Invalid]:
    from infrastructure.files.yaml_files import read_yaml_as_typed  # Slow to import.

    if document.line or document.name.lower().endswith(".json"):
        value, typed = document.json_value(), json.loads(document.text, parse_float=str)
    else:
        value, typed = document.yaml_value(), read_yaml_as_typed(document.text.encode())
    for steps in _places(value, path, document):
        written = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
        if isinstance(reduce(getitem, steps, value), dict):  # type: ignore[arg-type]
            yield document.place(written), Row(_with_outer(value, steps), _with_outer(typed, steps))
        else:
            yield document.placed(Invalid(written, "A row must be an object, with fields and values."))


def _places(value: Any, path: str | None, document: Document) -> list[tuple[str | int, ...]]:
    """Where the rows are. Without `rows`, that is the document itself, or the one list of objects that it has."""
    if not path and (document.line or not isinstance(value, dict)):
        return [(index,) for index in range(len(value))] if isinstance(value, list) else [()]
    lists = list(filter(None, lists_in(value)))
    if not path and not lists:
        return [()]
    if not path and len(lists) > 1:
        raise RowsNotFound(document.place(""), "Say in `rows` which list holds the rows.", lists)
    try:
        found = parse_locator(path or lists[0]).locate(value)
    except ValueError as error:
        raise Invalid("rows", str(error)) from None
    if not found:
        raise RowsNotFound(document.place(""), f"There is nothing at {quoted(path or '')}.", lists)
    places: list[tuple[str | int, ...]] = []
    for steps in found:
        inner = reduce(getitem, steps, value)
        places += [(*steps, index) for index in range(len(inner))] if isinstance(inner, list) else [steps]
    return places


def _with_outer(value: Any, steps: tuple[str | int, ...]) -> dict[str, Any]:
    """A row also has the single values of the objects around it, such as the passage that its question is about."""
    outer: dict[str, Any] = {}
    for step in steps:
        if isinstance(value, dict) and len(value) <= MAX_COLUMNS:
            outer |= {key: inner for key, inner in value.items() if not isinstance(inner, list | dict)}
        value = value[step]
    return {**value, **{key: inner for key, inner in outer.items() if key not in value}}


def _workbook_rows(name: str, data: bytes, mapping: FieldMapping, warn: Warn) -> Iterator[PlacedRow | Invalid]:
    from infrastructure.files.case_files.workbooks import sheet_lines  # Slow to import.

    sheets = sheet_lines(data, name, warn).items()
    tables = {title: _Table.of(f"{name}, sheet '{title}', row", lines, mapping) for title, lines in sheets}
    any_has_input = any(table.has_input for table in tables.values())
    for title, table in tables.items():
        if table.has_input or not any_has_input:
            yield from table.rows(mapping)
        elif table.head:
            warn(f"{name}, sheet {quoted(title)} was skipped: it has no column for the input.")


@dataclass(frozen=True)
class _Table:
    row_name: str
    head: list[Line]
    """The first lines, from the header on."""
    rest: Iterator[Line]
    fault: Invalid | None
    has_input: bool
    width: int

    @classmethod
    def of(cls, row_name: str, lines: Iterator[Line], mapping: FieldMapping) -> "_Table":
        """The header is the first row that names the input's columns, or else the first as wide as most rows."""
        head, fault = [], None
        try:
            for line in islice(lines, HEADER_WITHIN):
                head.append(line)
        except Invalid as error:
            fault = error
        widths = [sum(bool(cell.strip()) for cell in cells) for _, cells in head]
        usual = max(Counter(widths).items(), key=lambda each: each[::-1], default=(0, 0))[0]
        if not mapping.header:
            return cls(row_name, head, lines, fault, False, usual)
        named = [index for index, (_, cells) in enumerate(head) if _names_input(cells, mapping)]
        wide = [index for index, width in enumerate(widths) if width >= min(usual, 2)]
        start = next(iter([index for index in named if index in wide] or named or wide), 0)
        return cls(row_name, head[start:], lines, fault, bool(named), widths[start] if named else usual)

    def rows(self, mapping: FieldMapping) -> Iterator[PlacedRow | Invalid]:
        if not self.head:
            return
        number, header = self.head[0]
        width = len(header) if mapping.header else max(len(cells) for _, cells in self.head)
        if width > MAX_COLUMNS:
            raise Invalid(f"{self.row_name} {number}", f"A table has at most {MAX_COLUMNS:,} columns.")
        headings = [cell.strip() for cell in header] if mapping.header else [""] * width
        while mapping.header and not headings[-1]:
            headings.pop()
        names = [heading or Column(index, "").letters for index, heading in enumerate(headings)]
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            problem = f"Two columns are called {quoted(repeated[0])}. Rename one, or map with `header: false`."
            raise Invalid(f"{self.row_name} {number}", problem)
        for number, cells in chain(self.head, self.rest):
            if mapping.header and cells == header:
                continue
            try:
                refuse_strays(cells, list(range(len(names), len(cells))))
            except ColumnFault as fault:
                yield fault.at(f"{self.row_name} {number}")
                continue
            padded = zip(names, chain(cells, [""] * len(names)), headings, strict=False)
            fields = {name: cell for name, cell, heading in padded if cell or heading or not mapping.header}
            yield f"{self.row_name} {number}", Row(fields, fields)
        if self.fault:
            raise self.fault


def _names_input(cells: list[str], mapping: FieldMapping) -> bool:
    names = dict.fromkeys(cell.strip() for cell in cells[:MAX_COLUMNS])
    paths = mapping.paths("input")
    return bool(paths) and all(steps_of(names, path)[0] in names for path in paths)
