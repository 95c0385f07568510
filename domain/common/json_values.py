"""Reading JSON that anyone may have written."""

import json
import math
import re
from functools import partial
from typing import Any

MAX_DEPTH = 64

_TOO_DEEP = f"JSON is nested more than {MAX_DEPTH} levels deep"
_SURROGATE = re.compile("[\ud800-\udfff]")


class NotJson(ValueError):
    """The text breaks JSON's rules. JSON that only goes beyond our limits raises a plain ValueError."""


def read_json(data: bytes | str, decoder: json.JSONDecoder | None = None) -> Any:
    """The value, with U+FFFD for each lone surrogate. Raises ValueError, naming the cause and quoting no content."""
    try:
        text = (
            data.removeprefix("\ufeff")
            if isinstance(data, str)
            else data.decode(json.detect_encoding(data), "surrogatepass")
        )
        value = (decoder or _DECODER).decode(well_formed(text))
    except json.JSONDecodeError as error:
        if "```" in error.doc and not error.doc.lstrip().startswith(("{", "[", '"')):
            raise NotJson("not valid JSON: it has a Markdown code fence (```) around it") from None
        cause = error.msg.removesuffix(" at")
        raise NotJson(f"not valid JSON: {cause} at line {error.lineno}, column {error.colno}") from None
    except UnicodeDecodeError as error:
        raise NotJson(f"not valid JSON: byte {error.start} is not {error.encoding.upper()}") from None
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    if text.count("[") + text.count("{") > MAX_DEPTH and _too_deep(value):
        raise ValueError(_TOO_DEEP)
    if "\\ud" in text or "\\uD" in text:  # An escape may stand for a lone surrogate.
        return json.loads(well_formed(json.dumps(value, ensure_ascii=False)))
    return value


def well_formed(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, so that it can be encoded."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def as_text(value: Any) -> str:
    """A string as it is, and any other value as JSON."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise NotJson("not valid JSON: a number is NaN, Infinity or too large")
    return number


def _whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise NotJson("not valid JSON: a number has too many digits") from None


json_decoder = partial(json.JSONDecoder, parse_constant=_finite, parse_float=_finite, parse_int=_whole)
"""Makes a decoder for `read_json`, for a caller that has a hook of its own."""
_DECODER = json_decoder()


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
