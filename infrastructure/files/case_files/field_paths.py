"""Naming a field of a data set's row: by its name, or by a path such as `answers[0].text` or `answers[*].text`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from domain.common.json_paths import follow
from infrastructure.files.case_files.names import folded
from infrastructure.files.case_files.values import json_as_typed

MAX_LISTED = 60

_STEP = re.compile(r"[^.\[\]]+")
_PLAIN_KEY = re.compile(r"[^.\[\]*]+")


class MissingField(Exception):
    """The row has nothing at a path. A field that holds null or an empty list is not missing."""


def value_at(row: Mapping[str, Any], path: str) -> Any:
    """A name wins over a path, since a column may be called `inputs.question`."""
    return _walk(row, steps_of(row, path))


def steps_of(row: Mapping[str, Any], path: str) -> list[str]:
    """The first step is the row's own spelling of the field."""
    if (key := _key(row, path)) is not None:
        return [key]
    first, *rest = _STEP.findall(path) or [path]
    return [_key(row, first) or first, *rest]


def paths_in(value: Any, path: str = "", depth: int = 0) -> Iterator[str]:
    """The paths that a mapping could name in this row."""
    if isinstance(value, dict) and value and depth < 4:
        for key, inner in value.items():
            if not path or _PLAIN_KEY.fullmatch(key):
                yield from paths_in(inner, f"{path}.{key}" if path else key, depth + 1)
    elif isinstance(value, list) and value and isinstance(value[0], dict) and depth < 4:
        for step in ("0", "-1", "*") if len(value) > 1 else ("0", "*"):
            yield from paths_in(value[-1 if step == "-1" else 0], f"{path}[{step}]", depth + 1)
    elif path:
        yield path


def lists_in(value: Any, path: str = "", depth: int = 0) -> Iterator[str]:
    """The paths of the lists of objects in a document, any of which could be its rows."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        yield path
        yield from lists_in(value[0], f"{path}[*]", depth + 1)
    elif isinstance(value, dict) and depth < 6:
        for key, inner in list(value.items())[:MAX_LISTED]:
            if _PLAIN_KEY.fullmatch(key):
                yield from lists_in(inner, f"{path}.{key}" if path else key, depth + 1)


def _key(row: Mapping[str, Any], name: str) -> str | None:
    if name in row:
        return name
    alike = [key for key in row if folded(key) == folded(name)]
    return alike[0] if len(alike) == 1 else None


def _walk(value: Any, steps: list[str]) -> Any:
    for index, step in enumerate(steps):
        if value is None:
            return None
        if isinstance(value, str):  # A table's cell may hold JSON.
            with suppress(ValueError):
                value = json_as_typed(value)
        if step == "*" and isinstance(value, list):
            found = [_walk(item, steps[index + 1 :]) for item in value]
            return [each for item in found for each in (item if isinstance(item, list) else [item])]
        if not (found := follow([step], value)):
            raise MissingField
        value = found[0]
    return value
