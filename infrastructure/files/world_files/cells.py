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
    if all(cell[0] in "[{" for cell in filled):
        kind = "json"
    elif all(cell.lower() in ("true", "false") for cell in filled):
        kind = "boolean"
    else:
        kind = "text" if "".join(_WORD.findall(heading)[-1:]).lower() in _IDENTIFIERS else "number"
    try:
        for cell in filled:
            readers[kind](cell)
    except ValueError:
        return str
    if kind == "number" and decimal_comma and (unclear := _maybe_thousands(filled)):
        return partial(_refusing, unclear, readers[kind])
    return readers[kind]


def _maybe_thousands(cells: set[str]) -> set[str]:
    """Where commas are decimal, 1.250 may be over a thousand. Another cell with the same mark can show it is not."""
    marked = [[cell for cell in cells if mark in cell] for mark in ".,"]
    return {cell for group in marked if all(map(_MAYBE_THOUSANDS.fullmatch, group)) for cell in group}


def _refusing(unclear: set[str], read: Callable[[str], Any], cell: str) -> Any:
    if cell in unclear:
        raise ValueError("unclear. Write thousands without a mark or, for decimals, end the heading with :number")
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
