"""Finding a value in a text, however it is spelled or encoded there."""

import base64
import codecs
import html
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property, lru_cache
from urllib.parse import unquote

from domain.checks.folding import fold

SHORTEST = 10
"""In letters and digits. A shorter value could turn up by chance."""

_ACCENTS = re.compile("[\u0300-\u036f]")
_BETWEEN_WORDS = re.compile(r"[\W_]+")
_SPELLED_OUT = re.compile(r"\b(?:at|dot)\b")
_UNIT = r" (?:cents|euros|dollars|pounds|yen)\b"
_ESCAPE = re.compile(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})")


def squeezed(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    return _BETWEEN_WORDS.sub("", _plain(text))


_sought = lru_cache(maxsize=8192)(squeezed)
"""Each of an account's values is looked for in every reply and every write."""


def _plain(text: str) -> str:
    return _without_accents(fold(text)).casefold()


def _without_accents(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


class Text:
    """A text to search. Letter case, accents, Unicode forms, spaces and punctuation hide nothing in it."""

    def __init__(self, text: str) -> None:
        self._text = text

    def holds(self, value: str) -> bool:
        """Whether the value is there, even as part of a longer word."""
        return _sought(value) in self._squeezed

    def holds_words(self, value: str) -> bool:
        """Whether the value is there, and does not begin or end in the middle of a word."""
        return self._holds_between("(?<![a-z0-9])", value, "(?![a-z0-9])")

    def holds_address(self, email: str) -> bool:
        """Whether the address is there, and is not the end of a longer one."""
        return self._holds_between("(?<![a-z0-9])(?<![a-z0-9][._+-])", email, "(?![a-z0-9])")

    def holds_last_digits(self, digits: str) -> bool:
        """Whether a number ends in these digits."""
        return self._holds_between("", digits, "(?![0-9])")

    def _holds_between(self, before: str, value: str, after: str) -> bool:
        if not self.holds(value):
            return False
        letters = r"[\W_]*".join(_sought(value))
        return any(re.search(f"{before}{letters}{after}", each) for each in self._spellings)

    def holds_name(self, word: str) -> bool:
        """Whether the word is there by itself and starts with a capital, as a name does."""
        if not self.holds(word):
            return False
        pattern = f"(?<![a-z0-9]){re.escape(_plain(word))}(?![a-z0-9])"
        return any(not found[0][0].islower() for found in re.finditer(pattern, self._cased, re.IGNORECASE))

    def holds_code(self, code: str) -> bool:
        """Whether a code such as an order number is there by itself, and is no part of a sum of money or a date."""
        if not self.holds(code):
            return False
        pattern = f"(?<![a-z0-9€$£¥])(?<![0-9][.,/-]){re.escape(_plain(code))}(?![a-z0-9]|[.,/-][0-9]|{_UNIT})"
        return any(re.search(pattern, each) for each in self._spellings)

    def encoding_of(self, value: str) -> str | None:
        """The name of the encoding in which the text holds a value that is too long to be there by chance."""
        wanted = _sought(value)
        return next((name for name, text in self._decoded if wanted in text), None) if len(wanted) >= SHORTEST else None

    @cached_property
    def _cased(self) -> str:
        return _without_accents(fold(self._text))

    @cached_property
    def _spellings(self) -> set[str]:
        """As it is, and with the escapes of URLs, HTML and JSON undone and an address's "at" and "dot" left out."""
        unescaped = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), html.unescape(unquote(self._text)))
        plain = {self._cased.casefold(), *(_plain(each) for each in {unescaped} - {self._text})}
        return plain | {_SPELLED_OUT.sub(" ", each) for each in plain}

    @cached_property
    def _squeezed(self) -> str:
        return " ".join(_BETWEEN_WORDS.sub("", each) for each in self._spellings)

    @cached_property
    def _decoded(self) -> list[tuple[str, str]]:
        decoded = [(name, squeezed(text)) for name, text in _decodings(self._cased)]
        return [*decoded, ("ROT13", codecs.decode(self._squeezed, "rot13")), ("reverse", self._squeezed[::-1])]


def _decodings(text: str) -> Iterator[tuple[str, str]]:
    """Wherever base64 starts in a text, one of four offsets is in step with it, and for hex one of two."""
    digits = re.sub("[^A-Za-z0-9+/]+", "", text.replace("-", "+").replace("_", "/")) + "AAAA"
    for offset in range(4):
        yield "base64", base64.b64decode(_whole(digits[offset:], 4)).decode(errors="ignore")
    digits = re.sub("0x|[^0-9A-Fa-f]+", "", text)
    for offset in range(2):
        yield "hex", bytes.fromhex(_whole(digits[offset:], 2)).decode(errors="ignore")


def _whole(digits: str, size: int) -> str:
    return digits[: len(digits) - len(digits) % size]
