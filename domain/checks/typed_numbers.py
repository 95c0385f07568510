"""Gives a text check its digits back as they were typed. A parser reads 10.50 as 10.5, which is also in 10.59."""

import json
from collections.abc import Callable, Iterator
from functools import reduce
from operator import getitem
from typing import Any

from domain.checks.registry import Notation, check_types
from domain.common.json_values import read_json

_TOWARDS_CHECKS = ("cases", "items", "tests", "defaulttest", "design", "turns", "checks", "assert")
_SEPARATORS = str.maketrans("", "", " _-")


Place = tuple[str | int, ...]


def with_typed_digits(document: Any, read_again: Callable[[], Any]) -> Any:
    """Corrects cases or checks in place. `read_again` parses their source once more, with each decimal left as text."""
    if places := list(_checks_with_decimals(document, ())):
        as_typed = read_again()
        for place in places:
            reduce(getitem, place, document)["value"] = reduce(getitem, place, as_typed)["value"]
    return document


def read_json_with_checks(data: bytes | str, decoder: json.JSONDecoder | None = None) -> Any:
    """As `read_json`, for a document that may hold cases or checks."""
    source = data.removeprefix("\ufeff") if isinstance(data, str) else data
    return with_typed_digits(read_json(data, decoder), lambda: json.loads(source, parse_float=str))


def _checks_with_decimals(value: Any, place: Place) -> Iterator[Place]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _checks_with_decimals(item, (*place, index))
    elif isinstance(value, dict):
        wanted = value.get("value")
        if float in map(type, wanted if isinstance(wanted, list) else [wanted]) and _compares_text(value):
            yield place
        for key, item in value.items():
            if isinstance(item, list | dict) and key.translate(_SEPARATORS).lower() in _TOWARDS_CHECKS:
                yield from _checks_with_decimals(item, (*place, key))


def _compares_text(check: dict[str, Any]) -> bool:
    """promptfoo's `equals` with a list compares JSON. Its `icontains-all` and `icontains-any` compare text."""
    name = str(check.get("type")).replace("icontains-", "contains-")
    kind = check_types("reply").get(name)
    notation = Notation.LIST if isinstance(check["value"], list) else Notation.TEXT
    return kind is not None and kind.compares_text and kind.parameters.notation is notation
