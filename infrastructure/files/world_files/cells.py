"""What a column's cells become. A whole column has one type, so that a tool never meets both 7 and "007" in a field."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from domain.common.json_values import read_json

_TYPED = re.compile(r"(.*\S)\s*:\s*(text|number|boolean|json)", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_IDENTIFIERS = {"id", "ids", "code", "number", "no", "sku", "zip", "zipcode", "postcode", "phone", "pin"}
"""The last words of the names of columns whose digits are not amounts."""
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_MOST_DIGITS = 15
"""A float keeps this many."""
_MAYBE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")
_AMONG_NUMBERS = re.compile(
    r"-?[1-9][0-9]{0,2}([.,'\s][0-9]{3})+([.,][0-9]+)?|-?(0|[1-9][0-9]*),[0-9]+|-?[0-9]([.,][0-9]+)?e[-+][0-9]+"
    r"|n/a|nan|null|-?inf(inity)?|-|#[a-z/0]+[!?]?",
    re.IGNORECASE,
)
"""Formatted numbers, and what programs write for a missing one. One of them must not turn a column into text."""


def field_of(heading: str) -> str:
    """The heading without its type. Only `id` is respelt."""
    name = typed[1] if (typed := _TYPED.fullmatch(heading.strip()[:1000])) else heading.strip()
    return "id" if name.lower() == "id" else name


def cell_reader(heading: str, cells: Sequence[str], decimal_comma: bool) -> Callable[[str], Any]:
    """The type that the heading gives, or else one that fits every cell. The reader raises ValueError."""
    readers: dict[str, Callable[[str], Any]] = {
        "text": str,
        "number": partial(_number, decimal_comma),
        "boolean": _boolean,
        "json": read_json,
    }
    if typed := _TYPED.fullmatch(heading[:1000]):
        return readers[typed[2].lower()]
    filled = set(cells) - {""}
    if all(cell[0] in "[{" for cell in filled) and not _misfits(read_json, filled):
        return read_json
    if all(cell.lower() in ("true", "false") for cell in filled):
        return _boolean
    if "".join(_WORD.findall(heading)[-1:]).lower() in _IDENTIFIERS:
        return str
    others = _misfits(readers["number"], filled)
    if not all(map(_AMONG_NUMBERS.fullmatch, others)) or not any(cell[-1].isdigit() for cell in filled):
        return str
    return partial(_unless_unclear, others | _maybe_thousands(filled if decimal_comma else set()), readers["number"])


def _misfits(read: Callable[[str], Any], cells: set[str]) -> set[str]:
    misfits = set()
    for cell in cells:
        try:
            read(cell)
        except ValueError:
            misfits.add(cell)
    return misfits


def _maybe_thousands(cells: set[str]) -> set[str]:
    """Where commas are decimal, 1.250 may be over a thousand. Another cell with the same mark can show it is not."""
    marked = [[cell for cell in cells if mark in cell] for mark in ".,"]
    return {cell for group in marked if all(map(_MAYBE_THOUSANDS.fullmatch, group)) for cell in group}


def _unless_unclear(unclear: set[str], read: Callable[[str], Any], cell: str) -> Any:
    if cell in unclear:
        raise ValueError(
            "unclear in a column of numbers. Write it as 1250.75 is written, or leave it empty."
            " Or give the column a type, by ending its heading with :number or :text"
        )
    return read(cell)


def _number(decimal_comma: bool, cell: str) -> int | float:
    text = cell.replace(",", ".") if decimal_comma else cell
    if not _NUMBER.fullmatch(text) or sum(map(str.isdigit, text)) > _MOST_DIGITS:
        raise ValueError(f"not a number such as 30 or -4.5, with no leading zero and at most {_MOST_DIGITS} digits")
    return float(text) if "." in text else int(text)


def _boolean(cell: str) -> bool:
    if cell.lower() not in ("true", "false"):
        raise ValueError("not true or false")
    return cell.lower() == "true"
