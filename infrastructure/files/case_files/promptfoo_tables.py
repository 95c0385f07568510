"""promptfoo's tables: a column is a variable, unless its name starts with two underscores."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from domain.common.errors import Invalid, did_you_mean
from infrastructure.files.case_files.columns import Column, ColumnFault
from infrastructure.files.case_files.promptfoo import Suite
from infrastructure.files.case_files.promptfoo_assertions import assertion_in

_SPECIAL = ("__expected", "__description", "__prefix", "__suffix", "__metric", "__threshold", "__metadata")
_HEADING = re.compile(r"__(expected)[ _.]?\d*|__(metadata):.*|__(description|prefix|suffix|metric|threshold)")


def is_promptfoo_header(cells: Sequence[str]) -> bool:
    return any(_role(cell.strip()) != "vars" for cell in cells)


def promptfoo_reader(columns: Sequence[Column], suite: Suite) -> Callable[[list[str]], dict[str, Any]]:
    roles = [(column, _role(column.heading)) for column in columns]
    seen: dict[str, Column] = {}
    for column, role in roles:
        if role == "vars" and column.heading.startswith("__"):
            raise ColumnFault(column, f"This column is not supported.{did_you_mean(column.heading[:60], _SPECIAL)}")
        if role != "expected" and seen.setdefault(column.heading, column) is not column:
            raise ColumnFault(column, f"It repeats {seen[column.heading]}.")
    return partial(_case, roles, suite)


def _role(heading: str) -> str:
    special = _HEADING.fullmatch(heading.lower())
    return special[special.lastindex or 0] if special else "vars"


def _case(roles: Sequence[tuple[Column, str]], suite: Suite, cells: list[str]) -> dict[str, Any]:
    test: dict[str, Any] = {"vars": {}, "assert": [], "options": {}}
    origins: dict[str, Column] = {}
    metric = None
    for column, role in roles:
        cell = cells[column.index]
        if role == "vars":
            test["vars"][column.heading] = cell
            origins[f"vars.{column.heading}"] = column
            origins.setdefault("vars", column)
        elif not cell.strip() or role == "metadata":
            continue
        elif role == "expected":
            origins[f"assert[{len(test['assert'])}]"] = column
            test["assert"].append(assertion_in(cell.strip()))
        elif role == "metric":
            metric = cell
        else:
            (test["options"] if role in ("prefix", "suffix") else test)[role] = cell
            origins[role] = column
    test["assert"] = [assertion | {"metric": metric} for assertion in test["assert"]]
    try:
        return suite.case_of(test, "")
    except Invalid as error:
        if origin := origins.get(error.field) or origins.get(error.field.partition(".")[0]):
            raise ColumnFault(origin, error.problem) from None
        raise
