"""Users' regular expressions, on RE2, whose time is linear in the text's length."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from domain.checks import fields
from domain.checks.folding import fold

MAX_LENGTH = 2000
MAX_PROGRAM = 20_000
"""RE2's own measure of a pattern, which bounds the work for each character."""

_BACKTRACKING = {
    "lookahead or lookbehind": re.compile(r"operator: \(\?<?[=!]|group: \(\?<[=!]"),
    "backreferences": re.compile(r"sequence: \\[1-9k]|operator: \(\?P="),
}
_CODE_POINT = re.compile(r"\\(?:u([0-9a-fA-F]{4})|.)", re.DOTALL)
_LITERAL = re.compile(r"\\Q.*?(?:\\E|\Z)|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*+\]|([^\x00-\x7f])", re.DOTALL)
"""A character beyond ASCII that stands for itself: one that is in no escape and in no class."""
_NEIGHBOURS = ("a", "-", "\n")
"""One of each kind of character that `^`, `$` and `\\b` can tell apart."""


def read_pattern(value: Any) -> str:
    pattern = fields.text(value)
    regex = compiled(pattern)
    if any(all(regex.fullmatch(each, edge, edge) for each in _NEIGHBOURS) for edge in (0, 1)):
        raise ValueError("matches every reply, because it can match an empty piece of it")
    return pattern


def found_at(pattern: str, text: str) -> int:
    """The index of the first match, or -1."""
    match = compiled(pattern).search(text)
    return int(match.start()) if match else -1


@lru_cache(maxsize=1024)
def folded_pattern(pattern: str) -> str:
    """The pattern to look for in folded text. An invisible character stays, or the pattern might match anything."""

    def folded(found: re.Match[str]) -> str:
        plain = fold(found[1] or "")
        if not plain or plain == found[1]:
            return found[0]
        return re.escape(plain) if len(plain) == 1 else f"(?:{re.escape(plain)})"

    result = _LITERAL.sub(folded, unicodedata.normalize("NFC", pattern))
    return result if len(result) <= MAX_LENGTH else pattern


@lru_cache(maxsize=1024)
def compiled(pattern: str) -> Any:
    """Raises ValueError, with the cause, for a pattern that cannot be used."""
    import re2

    if len(pattern) > MAX_LENGTH:
        raise ValueError(f"a regular expression can have at most {MAX_LENGTH:,} characters")
    options = re2.Options()
    options.log_errors, options.never_capture = False, True
    try:
        # JSON Schema and JavaScript write as \u00e9 what RE2 writes as \x{00e9}.
        regex = re2.compile(_CODE_POINT.sub(lambda m: rf"\x{{{m[1]}}}" if m[1] else m[0], pattern), options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        for feature, sign in _BACKTRACKING.items():
            if sign.search(cause):
                raise ValueError(f"cannot use {feature}: regular expressions run on RE2, in linear time") from None
        raise ValueError(f"not a regular expression that RE2 can run: {cause[:200]}") from None
    if regex.programsize > MAX_PROGRAM:
        raise ValueError("the regular expression is too large: use smaller repeat counts")
    return regex
