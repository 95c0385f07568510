"""Reading JSON that anyone may have written."""

import json
import math
import re
from typing import Any

import msgspec

MAX_DEPTH = 64

_TOO_DEEP = f"JSON is nested more than {MAX_DEPTH} levels deep"
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_json(data: bytes | str) -> Any:
    """The value, with U+FFFD for each lone surrogate. Raises ValueError, naming the cause and quoting no content."""
    try:
        try:
            value = msgspec.json.decode(data)
        except ValueError:
            value = _read_slowly(data)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    brackets = data.count("[") + data.count("{") if isinstance(data, str) else data.count(b"[") + data.count(b"{")
    if brackets > MAX_DEPTH and _too_deep(value):
        raise ValueError(_TOO_DEEP)
    return value


def well_formed(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, so that it can be encoded."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def as_text(value: Any) -> str:
    """A string as it is, and any other value as JSON."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _read_slowly(data: bytes | str) -> Any:
    """The standard parser takes lone surrogates and byte order marks, and says where a fault is."""
    try:
        value = json.loads(
            data.removeprefix("\ufeff") if isinstance(data, str) else data,
            parse_constant=_finite,
            parse_float=_finite,
            parse_int=_whole,
        )
    except json.JSONDecodeError as error:
        if "```" in error.doc and not error.doc.lstrip().startswith(("{", "[", '"')):
            raise ValueError("not valid JSON: it has a Markdown code fence (```) around it") from None
        cause = error.msg.removesuffix(" at")
        raise ValueError(f"not valid JSON: {cause} at line {error.lineno}, column {error.colno}") from None
    except UnicodeDecodeError as error:
        raise ValueError(f"not valid JSON: byte {error.start} is not {error.encoding.upper()}") from None
    return json.loads(well_formed(json.dumps(value, ensure_ascii=False)))


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError("not valid JSON: a number is NaN, Infinity or too large")
    return number


def _whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError("not valid JSON: a number has too many digits") from None


def _too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
    return bool(level)
