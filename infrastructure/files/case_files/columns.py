"""A table's columns, and the case that a row's cells make."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from domain.cases.checks import parse_turn_checks, turn_check_types
from domain.checks.registry import MAX_CHECKS, CheckType, Notation
from domain.checks.typed_numbers import read_json_with_checks
from domain.common.errors import Invalid
from domain.common.json_values import read_json
from infrastructure.files.case_files import values
from infrastructure.files.case_files.names import REMARKS, Names, folded
from infrastructure.files.case_files.rows import quoted
from infrastructure.files.check_code import with_check_code

CHECK_TYPES = turn_check_types()
CHECKS = Names(*CHECK_TYPES)
COLUMNS = Names("input", "expected_output", *values.LABELS, *CHECK_TYPES, "checks", "exact", *REMARKS)

_YES = {"yes", "y", "true", "1", "x", "✓", "✔", "sí", "si", "verdadero"}
_NO = {"no", "n", "false", "0", "falso"}
_NUMBERED = re.compile(r"[\s._#-]*\d+\Z")
_PATH_AND_VALUE = re.compile(r"((?:[^=\[]|\[[^\]]*\])+)==?(.*)", re.DOTALL)
_NUMBER = r"(?:0|[1-9][0-9]{0,59})(?:\.[0-9]{1,60})?"
_NUMBER_AND_TOLERANCE = re.compile(rf"(?P<value>-?{_NUMBER})(?:\s*(?:±|\+/?-)\s*(?P<tolerance>{_NUMBER}))?")
_MILLISECONDS = re.compile(r"(\d{1,15})(?:[.,]0)?\s*(?:ms)?")


@dataclass(frozen=True)
class Column:
    index: int
    heading: str

    @property
    def is_remark(self) -> bool:
        return folded(self.heading) in REMARKS

    @property
    def letters(self) -> str:
        letters, number = "", self.index + 1
        while number:
            number, digit = divmod(number - 1, 26)
            letters = chr(ord("A") + digit) + letters
        return letters

    def __str__(self) -> str:
        return f"column {self.letters}" + (f" ({quoted(self.heading)[1:-1]})" if self.heading else "")


class ColumnFault(Exception):
    def __init__(self, column: Column, problem: str) -> None:
        self.column, self.problem = column, problem

    def at(self, row: str) -> Invalid:
        return Invalid(f"{row}, {self.column}", self.problem)


def row_reader(columns: Sequence[Column], folder: Path | None) -> Callable[[list[str]], dict[str, Any]]:
    """What each column means is settled once, since a table may have 50,000 rows."""
    single: dict[str, Column] = {}
    steps: list[tuple[Column, str, Callable[[str], Any]]] = []
    for column in columns:
        name = COLUMNS.get(column.heading) or CHECKS.get(_NUMBERED.sub("", column.heading[:60]))
        if name is None:
            raise ColumnFault(column, f"This is not a known column.{COLUMNS.hint(column.heading)}")
        if name == "checks" or name in CHECK_TYPES:
            steps.append((column, "checks", partial(checks_in_cell, name, folder=folder)))
        elif name not in REMARKS:
            if single.setdefault(name, column) is not column:
                raise ColumnFault(column, f"It repeats {single[name]}. Only checks can have several columns.")
            if name != "input":
                steps.append((column, name, _is_yes if name == "exact" else values.LABELS.get(name, values.text)))
    if "input" not in single:
        raise ColumnFault(columns[0], "The header has no `input` column.")
    return partial(_case, single["input"], steps)


def _case(
    column: Column, steps: Sequence[tuple[Column, str, Callable[[str], Any]]], cells: list[str]
) -> dict[str, Any]:
    checks: list[dict[str, Any]] = []
    try:
        turn = {"input": values.message(cells[column.index]), "checks": checks}
        given: dict[str, Any] = {"design": {"turns": [turn]}}
        for column, name, read in steps:
            if not (cell := cells[column.index].strip()) or not (value := read(cell)):
                continue
            if name != "checks":
                (turn if name == "expected_output" else given)[name] = value
                continue
            checks += map(dict.copy, value)  # They come from a cache.
            if len(checks) > MAX_CHECKS:
                raise ValueError(f"A case has at most {MAX_CHECKS} checks.")
    except ValueError as error:
        raise ColumnFault(column, str(error)) from None
    if given.pop("exact", False):
        for check in checks:
            if CHECK_TYPES[check["type"]].compares_text:
                check["exact"] = True
    return given


def _is_yes(cell: str) -> bool:
    if cell.casefold() not in _YES | _NO:
        raise ValueError(f"must be yes or no, not {quoted(cell)}.")
    return cell.casefold() in _YES


@lru_cache(maxsize=1024)
def checks_in_cell(kind: str, cell: str, folder: Path | None = None) -> tuple[dict[str, Any], ...]:
    try:
        if kind == "checks":
            return parse_turn_checks(with_check_code(read_json_with_checks(cell), folder, kind), kind)
        if CHECK_TYPES[kind].looks_at == "calls":
            return parse_turn_checks([{"type": kind, **each} for each in _on_calls(kind, cell)], "")
        fields = _fields(CHECK_TYPES[kind], cell)
        return () if fields is None else parse_turn_checks(with_check_code([{"type": kind, **fields}], folder), "")
    except Invalid as error:
        raise ValueError(error.detail if kind == "checks" else error.problem) from None


def _on_calls(kind: str, cell: str) -> list[dict[str, Any]]:
    """Each tool that a cell lists has a check of its own, so that `called` asks for all of them."""
    if kind == "order":
        return [{"tools": values.items(cell)}]
    if kind != "confirmed":
        return [{"tool": tool} for tool in _tools(cell)]
    tools, _, pattern = cell.partition("=")
    if not (tools.strip() and pattern.strip()):
        raise ValueError("must be `tool = regular expression`, such as `cancel_order = (?i)yes`.")
    return [{"tool": tool, "value": pattern.strip()} for tool in _tools(tools.strip())]


def _tools(text: str) -> list[Any]:
    if text.casefold() in _YES | _NO or not (tools := values.items(text)):
        raise ValueError(f"must name one or more tools, not say {quoted(text)}.")
    return tools


def _fields(kind: CheckType, cell: str) -> dict[str, Any] | None:
    """None where the cell says that the check is not wanted."""
    if not kind.parameters.required:
        if kind.parameters.notation is None or cell.casefold() in _YES | _NO:
            return {} if _is_yes(cell) else None
        cell = cell.casefold()
    if "path" in kind.fields:
        return _path_and_value(cell)
    if kind.parameters.notation is Notation.LIST:
        return {"value": values.items(cell)}
    if kind.uses_latency:
        if not (number := _MILLISECONDS.fullmatch(cell)):
            raise ValueError(f"must be milliseconds in plain digits, such as 2000, not {quoted(cell)}.")
        return {"value": int(number[1])}
    if "tolerance" in kind.fields:
        return _number_and_tolerance(cell)
    return {"value": cell}


def _number_and_tolerance(cell: str) -> dict[str, Any]:
    if not (parts := _NUMBER_AND_TOLERANCE.fullmatch(cell)):
        raise ValueError(f"must be a number in plain digits, such as 1250.5 or 19.99 ± 0.01, not {quoted(cell)}.")
    return {name: read_json(digits) for name, digits in parts.groupdict().items() if digits}


def _path_and_value(cell: str) -> dict[str, Any]:
    if not (parts := _PATH_AND_VALUE.fullmatch(values.text(cell))):
        return {"path": cell}
    path, value = parts[1].strip(), parts[2].strip()
    if not value or path.endswith(("!", "<", ">")):
        raise ValueError("must be a path, or `path = value`.")
    try:
        return {"path": path, "value": read_json(value)}
    except ValueError:
        if value[0] in "\"'[{":
            raise ValueError("The value after = must be JSON, or plain words.") from None
        return {"path": path, "value": value}
