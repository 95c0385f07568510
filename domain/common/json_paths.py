"""Finding values in JSON, by a dotted path (`choices.0.text`, `choices[0].text`) or by JSONPath (`$..text`)."""

import json
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from jsonpath import JSONPathEnvironment

MAX_LENGTH = 500
MAX_DESCENTS = 2
"""Each `..` multiplies the work by the depth of the document."""
MAX_CHOICES = 1000
"""Each list in brackets multiplies the work by its length: `[0,0][0,0]` finds one value four times."""

_DOTTED = re.compile(r"(?:[^.\[\]*]++|\[-?[0-9]++\])(?:\.[^.\[\]*]++|\[-?[0-9]++\])*+")
_STEP = re.compile(r"[^.\[\]]+")
_INDEX = re.compile(r"-?[0-9]+")
_FIRST_KEY = re.compile(r"""\$(?:\.([^.\[*]+)|\['([^']*)'\]|\["([^"]*)"\])""")
_DIGIT_KEY = re.compile(r"(?<![0-9])\.[0-9]")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")


@dataclass(frozen=True)
class JsonPath:
    text: str
    find: Callable[[Any], list[Any]]
    """Every value at the path, in document order: none if it is missing, `[None]` if it holds null."""


@lru_cache(maxsize=1024)
def parse_path(text: str) -> JsonPath:
    """Raises ValueError, with the cause, for a path that cannot be used."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"a path can have at most {MAX_LENGTH} characters")
    if text == "$" or text.startswith(("$.", "$[")):
        return JsonPath(text, _compile(text))
    if not _DOTTED.fullmatch(text):
        raise ValueError("not a dotted path, such as choices[0].text, nor a JSONPath, which starts with $")
    return JsonPath(text, partial(follow, _STEP.findall(text)))


@dataclass(frozen=True)
class Locator:
    """A path that gives the places of its matches, as keys and indexes. In a dotted one, `*` is any key or index."""

    text: str
    first_key: str | None
    """None if the path does not begin with one plain key."""
    locate: Callable[[dict[str, Any]], list[tuple[str | int, ...]]]


@lru_cache(maxsize=1024)
def parse_locator(text: str) -> Locator:
    if text == "$" or text.startswith(("$.", "$[")):
        parse_path(text)
        first = _FIRST_KEY.match(text)
        return Locator(text, first and (first[1] or first[2] or first[3]), partial(_locate, text))
    parse_path(text.replace("*", "0"))
    steps = _STEP.findall(text)
    return Locator(text, None if steps[0] == "*" else steps[0], partial(_locate_dotted, steps))


def _locate(text: str, value: dict[str, Any]) -> list[tuple[str | int, ...]]:
    from jsonpath import JSONPathError

    try:
        return [tuple(match.parts) for match in _environment().finditer(text, value)]
    except (JSONPathError, TypeError):
        return []


def _locate_dotted(steps: Sequence[str], value: Any) -> list[tuple[str | int, ...]]:
    found: list[tuple[tuple[str | int, ...], Any]] = [((), value)]
    for step in steps:
        found = [
            ((*place, key), inner[key])
            for place, inner in found
            for key in (inner if isinstance(inner, dict) else range(len(inner)) if isinstance(inner, list) else ())
            if step in ("*", str(key)) or (isinstance(key, int) and step == str(key - len(inner)))
        ]
    return [place for place, _ in found]


def follow(steps: Sequence[str], value: Any) -> list[Any]:
    """The one value that these keys and indexes lead to, or none."""
    for step in steps:
        if isinstance(value, dict) and step in value:
            value = value[step]
        elif isinstance(value, list) and _INDEX.fullmatch(step) and -len(value) <= int(step) < len(value):
            value = value[int(step)]
        else:
            return []
    return [value]


def _compile(text: str) -> Callable[[Any], list[Any]]:
    from jsonpath import JSONPathError

    bare = _QUOTED.sub("", text)
    if math.prod(part.count(",") + 1 for part in bare.split("]")) > MAX_CHOICES:
        raise ValueError(f"the lists in a JSONPath's brackets can combine in at most {MAX_CHOICES:,} ways")
    if bare.count("..") > MAX_DESCENTS:
        raise ValueError(f"a JSONPath can use '..' at most {MAX_DESCENTS} times")
    try:
        query = _environment().compile(text)
    except (JSONPathError, RecursionError, OverflowError) as error:
        hint = ". A key that begins with a digit goes in brackets, as in $.orders['1042']"
        raise ValueError(f"not a valid JSONPath: {error.args[0]}{hint if _DIGIT_KEY.search(bare) else ''}") from None

    def find(value: Any) -> list[Any]:
        try:
            # The library takes a string for a document that is still to be parsed.
            return query.findall(json.dumps(value) if isinstance(value, str) else value)
        except (JSONPathError, TypeError):  # A filter met a value of a type that it cannot compare.
            return []

    return find


@cache
def _environment() -> "JSONPathEnvironment":
    """JSONPath without regular expressions, which the library would run on a backtracking engine."""
    from jsonpath import JSONPathEnvironment, Parser

    class NoRegexParser(Parser):
        def parse_regex(self, stream: object) -> NoReturn:
            raise ValueError("a JSONPath cannot use regular expressions")

    class Environment(JSONPathEnvironment):
        parser_class = NoRegexParser

    environment = Environment()
    del environment.function_extensions["match"], environment.function_extensions["search"]
    return environment
