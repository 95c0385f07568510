"""Readers of a case's fields, with the API's limits. Each returns the value to keep, or raises ValueError."""

import csv
import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from domain.cases.design import MAX_TEXT
from domain.common.json_values import read_json
from infrastructure.files.case_files.names import Names
from infrastructure.files.case_files.rows import quoted

MAX_NAME = 200
MAX_TAGS = 50


def text(value: object, longest: int = MAX_TEXT) -> str:
    """A decimal is not taken as its text, since the parser has already made 10.5 of 10.50."""
    if type(value) not in (str, int):
        raise ValueError("must be text: put it in quotes.")
    if len(result := str(value)) > longest:
        raise ValueError(f"can have at most {longest:,} characters.")
    return result


def message(value: object) -> str:
    if value is None or not (result := text(value)).strip():
        raise ValueError("Every case needs an input that is not blank.")
    return result


def items(cell: str) -> list[Any]:
    """The list in one cell: JSON, or items on lines, or between `|`, or between `;` or `,`."""
    if cell.startswith("["):
        try:
            return json_items(cell)
        except ValueError:
            raise ValueError('A list that starts with [ must be JSON, such as ["one", "two"].') from None
    if "\n" in cell:
        return [line.strip() for line in cell.split("\n") if line.strip()]
    bare = re.sub(r'"[^"]*"', "", cell)
    if "|" not in bare and (("," in bare and ";" in bare) or re.search(r"\d,\d", bare)):
        raise ValueError(f'It is unclear where {quoted(cell)} divides. Put | between the items, or write ["1,000"].')
    delimiter = next((sign for sign in "|;" if sign in bare), ",")
    try:
        parts = next(csv.reader([text(cell)], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        raise ValueError("Write this list as JSON.") from None
    return [part.strip() for part in parts if part.strip()]


def json_items(text: str) -> list[Any]:
    """A JSON list, in which a decimal is the text that was typed: 10.50, not 10.5."""
    items = read_json(text)
    if not isinstance(items, list):
        raise ValueError("not a JSON list")
    return list(json.loads(text, parse_float=str)) if float in map(type, items) else items


def json_as_typed(text: str) -> Any:
    read_json(text)  # It holds the text to our limits.
    return json.loads(text, parse_float=str)


def _label(longest: int, value: object) -> str:
    return text(value, longest).strip()


def _tags(value: object) -> list[str]:
    listed = value if isinstance(value, list) else items(text(value).strip())
    tags = list(dict.fromkeys(filter(None, (_label(MAX_NAME, tag) for tag in listed))))
    if len(tags) > MAX_TAGS:
        raise ValueError(f"A case has at most {MAX_TAGS} tags.")
    return tags


_DIFFICULTIES = Names("easy", "medium", "hard", "edge_case")


def _difficulty(value: object) -> str:
    written = text(value).strip()
    if written and not _DIFFICULTIES.get(written):
        raise ValueError(f"{quoted(written)} is not a difficulty.{_DIFFICULTIES.hint(written)}")
    return _DIFFICULTIES.get(written) or ""


LABELS: dict[str, Callable[[Any], Any]] = {
    "title": partial(_label, MAX_NAME),
    "description": partial(_label, 5000),
    "category": partial(_label, MAX_NAME),
    "language": partial(_label, 35),
    "difficulty": _difficulty,
    "tags": _tags,
}
"""What describes a case, beside its design. An empty value is left out."""
