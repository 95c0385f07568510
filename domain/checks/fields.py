"""The shapes of a check's fields. Each function gives the value to store, or raises ValueError with the cause."""

import json
from typing import Any

from domain.checks.pii import PiiType
from domain.checks.values import exact_number
from domain.common.errors import did_you_mean
from domain.common.json_paths import parse_path
from domain.common.json_values import read_json, well_formed

MAX_ITEMS = 1000
MAX_NAME = 200
MAX_TEXT = 100_000
EXACT = {"exact": bool}
"""The optional field of each check that compares text."""


def text(value: Any) -> str:
    """A number is taken as its text. True is not, since YAML may have made it of `yes` or `on`."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError("must be text: put it in quotes")
    result = well_formed(str(value))
    if len(result) > MAX_TEXT:
        raise ValueError(f"can have at most {MAX_TEXT:,} characters")
    if not result:
        raise ValueError("cannot be empty, or the check would say nothing about the reply")
    return result


def visible_text(value: Any) -> str:
    if (result := text(value)).isspace():
        raise ValueError("cannot be only white space, which this check ignores")
    return result


def texts(value: Any) -> list[str]:
    if not isinstance(value, list | tuple) or not 0 < len(value) <= MAX_ITEMS:
        raise ValueError(f"must be a list of 1 to {MAX_ITEMS:,} texts")
    items = []
    for index, item in enumerate(value):
        try:
            items.append(text(item))
        except ValueError as error:
            raise ValueError(f"item [{index}] {error}") from None
    return items


def pii_kinds(value: Any) -> list[str]:
    kinds, known = texts([value] if isinstance(value, str) else value), [kind.value for kind in PiiType]
    for kind in kinds:
        if kind not in known:
            hint = did_you_mean(kind[:40].lower(), known) or f" The kinds are {', '.join(known)}."
            raise ValueError(f"'{kind[:40]}' is not a kind of personal data.{hint}")
    return list(dict.fromkeys(kinds))


def json_value(value: Any) -> Any:
    """The value is encoded piece by piece, because YAML's aliases can make a small file a huge value."""
    written = ""
    try:
        for piece in json.JSONEncoder(ensure_ascii=False, allow_nan=False).iterencode(value):
            written += piece
            if len(written) > MAX_TEXT:
                break
    except (TypeError, ValueError, RecursionError):
        raise ValueError("must be JSON: put dates in quotes, and use no NaN or Infinity") from None
    if len(written) > MAX_TEXT:
        raise ValueError(f"can have at most {MAX_TEXT:,} characters as JSON")
    return read_json(well_formed(written))


def member(value: Any) -> Any:
    if value == {}:
        raise ValueError("cannot be an empty object, which every object contains")
    return text(value) if isinstance(value, str) else json_value(value)


def whole(value: Any) -> int:
    number = exact_number(value)
    if number is None or number.denominator != 1 or abs(number) >= 10**15:
        raise ValueError("must be a whole number of at most 15 digits")
    return int(number)


def count(value: Any) -> int:
    if (number := whole(value)) < 0:
        raise ValueError("cannot be negative")
    return number


def milliseconds(value: Any) -> int:
    if (number := whole(value)) <= 0:
        raise ValueError("must be 1 millisecond or more")
    return number


def decimal(value: Any) -> Any:
    if exact_number(value) is None:
        raise ValueError("must be a number, such as -19.99")
    return value


def tolerance(value: Any) -> Any:
    if (number := exact_number(value)) is None or number < 0:
        raise ValueError("must be a number of 0 or more, such as 0.01")
    return value


def path(value: Any) -> str:
    return parse_path(text(value).strip()).text


def check_name(value: Any) -> str:
    if not 0 < len(name := text(value).strip()) <= MAX_NAME:
        raise ValueError(f"must have 1 to {MAX_NAME} characters")
    return name
