"""Comparing JSON values as JSON does, where true is not 1 but 1.0 is."""

import re
from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import Any

_DECIMAL = re.compile(r"[+-]?[0-9]{1,60}(?:\.[0-9]{1,60})?(?:[eE][+-]?[0-9]{1,3})?")


def identity(value: Any) -> Hashable:
    """Equal for equal JSON values, and for no others."""
    if isinstance(value, dict):
        return frozenset((key, identity(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return ("array", *map(identity, value))
    return (isinstance(value, bool), value)


def unanimous(answers: Iterable[bool | None]) -> bool | None:
    """The answer that all give. None, which passes neither form of a check, if they differ or there are none."""
    distinct = set(answers)
    return distinct.pop() if len(distinct) == 1 else None


def all_equal(matches: list[Any], value: Any) -> bool | None:
    wanted = identity(value)
    return unanimous(identity(match) == wanted for match in matches)


def exact_number(value: Any) -> Fraction | None:
    """A number, or a number in a string, at the value that its decimal digits spell."""
    if not isinstance(value, str | int | float) or not _DECIMAL.fullmatch(digits := str(value).strip()):
        return None
    return Fraction(digits)
