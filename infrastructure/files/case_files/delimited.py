"""CSV and TSV. The separator is the one under which the header reads best."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from functools import partial

from domain.common.errors import Invalid
from infrastructure.files.case_files.tables import NO_HEADER, Line, Table, filled, find_header, header_rank

_DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t]*(?=\n)', re.IGNORECASE)


def delimited_table(text: str, name: str, any_header: bool) -> Table:
    """With `any_header`, the columns are a prompt's variables, so the first row is the header if no other is."""
    if tables := tables_in(text, name, partial(find_header, any_header=any_header)):
        return min(tables.values(), key=_header_score)
    text, separators = _with_separators(text, name)
    first = text.lstrip().partition("\n")[0]
    lines = filled(_lines(text, name, max(separators, key=first.count)))
    if not (header := next(lines, None)):
        raise Invalid(name, "There are no cases.")
    if not any_header:
        raise Invalid(f"{name}, line {header[0]}", NO_HEADER)
    return Table(f"{name}, line", header, lines)


def tables_in(text: str, name: str, header_in: Callable[[Iterator[Line]], Line | None]) -> dict[str, Table]:
    """The table that each separator gives, if `header_in` finds its header."""
    text, separators = _with_separators(text, name)
    tables, faults = {}, []
    for separator in separators:
        try:
            lines = filled(_lines(text, name, separator))
            if header := header_in(lines):
                tables[separator] = Table(f"{name}, line", header, lines)
        except Invalid as fault:
            faults.append(fault)
    if len(faults) == len(separators):
        raise faults[0]
    return tables


def _with_separators(text: str, name: str) -> tuple[str, str]:
    """The text without Excel's `sep=`, and the separators that it may have, the likeliest first."""
    if declared := _DECLARED.match(text):
        return text[declared.end() :], declared[1]
    return text, "\t,;|" if name.lower().endswith(".tsv") else ",;\t|"


def _header_score(table: Table) -> tuple[bool, int, int]:
    """The table with the lowest score has the likeliest header."""
    number, cells = table.header
    rank = header_rank(cells)
    return rank == 1 and sum(map(bool, cells)) == 1, number, -rank


def _lines(text: str, name: str, separator: str) -> Iterator[Line]:
    """Parses strictly, since a quote that is left open would swallow the cases after it."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ", strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        advice = "A cell that starts with a quote must end with one, and each quote inside it is doubled."
        raise Invalid(f"{name}, line {number}", f"The row cannot be read ({error}). {advice}") from None
