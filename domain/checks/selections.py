"""The lists that a JSONPath selects from. To select nothing from a list that is not there proves nothing."""

import re
from collections.abc import Iterator
from typing import Any

from domain.common.json_paths import parse_path

_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_STEP = re.compile(r"\.\.|\.?(?:\*|[^.\[*\s]++)|\.?\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]")
_ONE_PLACE = re.compile(r"\.?[^.\[*]++|\.?\[\s*+(?:-?[0-9]++|_++)\s*+\]")
_LOOKS_ELSEWHERE = re.compile(r"[$^~\\]|(?<![|&])[|&](?![|&])")
"""A second root, a selector of keys, an escape, or a union or intersection with another path."""


def missing_list(path: str, document: Any) -> str | None:
    """The start of the path, up to a wildcard, filter or slice, that leads nowhere. It is probably misspelt."""
    for stem, selection in _selections(path):
        if not parse_path(stem).find(document):
            return stem
        if not parse_path(selection).find(document):
            break
    return None


def record_selector(path: str) -> str | None:
    """The first two steps of a path that begins with one key: they choose among that key's entries, each on its own.

    It is empty if the path needs all of those entries, and None if it may look outside that key.
    """
    if not path.startswith("$"):
        steps = re.findall(r"[^.\[\]]+", path)
        return "" if len(steps) < 2 or steps[1] == "*" else ".".join(steps[:2])
    bare = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), path)
    if not (first := _STEP.match(bare, 1)) or not _ONE_PLACE.fullmatch(first[0]) or _LOOKS_ELSEWHERE.search(bare, 1):
        return None
    second = _STEP.match(bare, first.end())
    return path[: second.end()] if second and second[0] not in ("..", ".*", "[*]") else ""


def _selections(path: str) -> Iterator[tuple[str, str]]:
    """The path before each step that selects, and the path with that step."""
    bare = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), path)
    position = 1
    while path.startswith(("$.", "$[")) and (step := _STEP.match(bare, position)):
        position = step.end()
        if step[0] != ".." and not _ONE_PLACE.fullmatch(step[0]):
            yield path[: step.start()].removesuffix(".."), path[:position]
