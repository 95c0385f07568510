"""CSV that a spreadsheet can open without running any of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain

_BLANK = r"\s\x00-\x1f\u200b-\u200f\u2060\ufeff"
_FORMULA = re.compile(rf"[{_BLANK}]*[=+\-@\t\r＝＋－＠﹦﹢﹣﹫−]")
# The csv module would leave `a;=1+1` bare, and some spreadsheets also split cells at a semicolon or a tab.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """RFC 4180 in UTF-8, a record at a time.

    Text that could be taken for a formula gets an apostrophe in front. Numbers stay numbers, None is an empty cell,
    and booleans are `true` and `false`.
    """
    for row in chain([header], rows):
        record = ",".join(map(_cell, row)) or '""'
        yield f"{record}\r\n".encode(errors="backslashreplace")


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    text = str(value)
    if not isinstance(value, int | float | Decimal) and _FORMULA.match(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
