"""The lists that a JSONPath selects from. To select nothing from a list that is not there proves nothing."""

import re
from collections.abc import Iterator
from typing import Any

from domain.common.json_paths import parse_path

_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_STEP = re.compile(r"\.\.|\.?(?:\*|[^.\[*\s]++)|\.?\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]")
_ONE_PLACE = re.compile(r"\.?[^.\[*]++|\.?\[\s*+(?:-?[0-9]++|_++)\s*+\]")


def missing_list(path: str, document: Any) -> str | None:
    """The start of the path, up to a wildcard, filter or slice, that leads nowhere. It is probably misspelt."""
    for stem, selection in _selections(path):
        if not parse_path(stem).find(document):
            return stem
        if not parse_path(selection).find(document):
            break
    return None


def _selections(path: str) -> Iterator[tuple[str, str]]:
    """The path before each step that selects, and the path with that step."""
    bare = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), path)
    position = 1
    while path.startswith(("$.", "$[")) and (step := _STEP.match(bare, position)):
        position = step.end()
        if step[0] != ".." and not _ONE_PLACE.fullmatch(step[0]):
            yield path[: step.start()].removesuffix(".."), path[:position]
