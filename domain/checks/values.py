"""Comparing JSON values as JSON does, where true is not 1 but 1.0 is."""

import re
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any

_DECIMAL = re.compile(r"[+-]?[0-9]{1,60}(?:\.[0-9]{1,60})?(?:[eE][+-]?[0-9]{1,3})?")


def identity(value: Any, read: Callable[[str], str] = str) -> Hashable:
    """Equal for equal JSON values, and for no others. `read` is applied to each text first."""
    if isinstance(value, dict):
        return frozenset((read(key), identity(item, read)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return ("array", *(identity(item, read) for item in value))
    return (isinstance(value, bool), read(value) if isinstance(value, str) else value)


def unanimous(answers: Iterable[bool | None]) -> bool | None:
    """The answer that all give. None, which passes neither form of a check, if they differ or there are none."""
    distinct = set(answers)
    return distinct.pop() if len(distinct) == 1 else None


def all_equal(matches: list[Any], value: Any, read: Callable[[str], str]) -> bool | None:
    wanted = identity(value, read)
    return unanimous(identity(match, read) == wanted for match in matches)


def exact_number(value: Any) -> Fraction | None:
    """A number, or a number in a string, at the value that its decimal digits spell."""
    if not isinstance(value, str | int | float) or not _DECIMAL.fullmatch(digits := str(value).strip()):
        return None
    return Fraction(digits)
