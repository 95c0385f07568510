"""Where two JSON values differ, path by path."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from domain.checks.values import identity

Place = tuple[str | int, ...]

_NAME, _QUOTED_STEP = r"[^.\[\]*\s]+", r'\["(?:[^"\\]|\\.)*"\]'
_PATH = rf"(?:{_NAME}|{_QUOTED_STEP})(?:\.{_NAME}|{_QUOTED_STEP}|\[\d+\])+"
_MORE = r"and \d+ more"


class _Absent:
    def __repr__(self) -> str:
        return "nothing"


ABSENT = _Absent()
"""Stands for a value that is not there, which is not the same as null."""


@dataclass(frozen=True)
class Difference:
    place: Place
    first: Any
    second: Any


def differences(first: Any, second: Any, place: Place = ()) -> Iterator[Difference]:
    if isinstance(first, dict) and isinstance(second, dict):
        for key in first | second:
            yield from differences(first.get(key, ABSENT), second.get(key, ABSENT), (*place, key))
    elif isinstance(first, list) and isinstance(second, list):
        for index in range(max(len(first), len(second))):
            yield from differences(value_at(first, (index,)), value_at(second, (index,)), (*place, index))
    elif identity(first) != identity(second):
        yield Difference(place, first, second)


def value_at(value: Any, place: Place) -> Any:
    for step in place:
        if isinstance(value, dict):
            value = value.get(step, ABSENT)
        else:
            value = value[step] if isinstance(value, list) and isinstance(step, int) and step < len(value) else ABSENT
    return value


def path_of(place: Place) -> str:
    """Such as `orders.1042.items[0]`."""
    return "".join(map(_step, place)).removeprefix(".")


def _step(step: str | int) -> str:
    if isinstance(step, int):
        return f"[{step}]"
    return f".{step}" if re.fullmatch(_NAME, step) else f"[{json.dumps(step, ensure_ascii=False)}]"


def values_by_path(listed: str) -> dict[str, str]:
    """Reads back what a failed `solution` check expected or observed. It is empty for any other text.

    A long list ends with the number of paths that it leaves out, which is here a path with no value.
    """
    parts = re.split(rf"; (?={_PATH} = |{_MORE}$)", listed)
    found = [re.fullmatch(rf"({_PATH}) = (.*)|({_MORE})", part, re.S) for part in parts]
    values = {each[1] or each[3]: each[2] or "" for each in found if each}
    return values if all(found) and len(values) == len(parts) else {}
