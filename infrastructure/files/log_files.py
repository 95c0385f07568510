"""Splitting a log of conversations into rows, without ever holding more than one of them."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

import msgspec

from domain.common.errors import Invalid
from domain.common.json_values import well_formed
from domain.conversations.imported import MAX_BATCH_ROWS, MAX_ROW_BYTES, TOO_LARGE
from domain.conversations.logged import LogRow

_CHUNK = 1 << 18
_BATCH_CHARACTERS = 1_000_000
_CUT_OFF = "The file ends before this is closed, so it may have been cut off."
_BEGINS_ROW = re.compile(r"^[ \t]*[{\[]", re.MULTILINE)
_UP_TO_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+")*+', re.DOTALL)
_IN_STRING = re.compile(r'(?:[^"\\]++|\\.)*+', re.DOTALL)
_BETWEEN_ROWS = re.compile(r"[\s,]*+")


def read_log(file: IO[bytes]) -> Iterator[LogRow]:
    """Takes JSON Lines, a JSON list of rows, or indented rows one after another. Raises Invalid if it is none."""
    chunks = _decoded(file)
    head = next(chunks, "")
    if not _BEGINS_ROW.search(head):
        what = "is not JSON or JSON Lines" if head.strip() else "is empty"
        raise Invalid("file", f'The log {what}. It needs rows such as {{"messages": [...]}}.')
    chunks, head = chain([head], chunks), head.lstrip()
    if head.startswith("[") and not _is_list_of_messages(head):
        return _bracketed(chunks, in_list=True)
    return _lines(chunks) if _is_json_lines(head) else _bracketed(chunks, in_list=False)


def batches_of(rows: Iterable[LogRow]) -> Iterator[list[LogRow]]:
    """Each fits in one request, and holds the organisation's log only briefly."""
    batch: list[LogRow] = []
    size = 0
    for row in rows:
        if batch and (len(batch) == MAX_BATCH_ROWS or size + len(row.text) > _BATCH_CHARACTERS):
            yield batch
            batch, size = [], 0
        batch.append(row)
        size += len(row.text)
    if batch:
        yield batch


def _decoded(file: IO[bytes]) -> Iterator[str]:
    data = file.read(_CHUNK)
    encoding = json.detect_encoding(data)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("surrogateescape"), translate=True)
    try:
        while data:
            yield decoder.decode(data)
            data = file.read(_CHUNK)
        yield decoder.decode(b"", final=True)
    except UnicodeError:
        raise Invalid("file", f"The log is not valid {encoding.upper()}. Save it as UTF-8.") from None


def _is_list_of_messages(head: str) -> bool:
    try:
        first = json.JSONDecoder().raw_decode(head[1:].lstrip())[0]
    except (ValueError, RecursionError):
        return False
    return (
        isinstance(first, dict) and bool(first.keys() & {"role", "from"}) and bool(first.keys() & {"content", "value"})
    )


def _is_json_lines(head: str) -> bool:
    """The first row may be a bad one, so the line after it has a say too."""
    first, _, rest = head.partition("\n")
    if first.strip() in ("{", "["):
        return False
    return first[0] not in "{[" or first.rstrip().endswith("}") or not rest.strip() or rest.lstrip("\n")[0] == first[0]


def _row(text: str, line: int) -> LogRow:
    if well_formed(text) != text:
        return LogRow(line=line, problem="It is not valid UTF-8. Save the log as UTF-8.")
    if len(text) > MAX_ROW_BYTES or len(msgspec.json.encode(text)) > 2 * MAX_ROW_BYTES + 2:
        return LogRow(line=line, problem=TOO_LARGE)
    return LogRow(text, line)


def _lines(chunks: Iterable[str]) -> Iterator[LogRow]:
    held, line = "", 1
    for chunk in chain(chunks, ["\n"]):
        *ends, rest = chunk.split("\n")
        for end in ends:
            if text := (held + end).strip("\ufeff \t\x1a"):
                yield _row(text, line) if len(held) <= MAX_ROW_BYTES else LogRow(line=line, problem=TOO_LARGE)
            held, line = "", line + 1
        held += rest if len(held) <= MAX_ROW_BYTES else ""


def _bracketed(chunks: Iterable[str], in_list: bool) -> Iterator[LogRow]:
    """Rows end where their brackets balance, so one that is bad inside does not take the others with it."""
    held, line, first_line, depth, list_open = "", 1, 1, 0, False
    for piece, bracket in _pieces(chunks):
        if depth == 0:
            blank = _BETWEEN_ROWS.match(piece)
            assert blank
            if not held:
                first_line = line + piece.count("\n", 0, blank.end())
            held += (piece if held else piece[blank.end() :]) if len(held) <= MAX_ROW_BYTES else ""
        elif len(held) <= MAX_ROW_BYTES:
            held += piece
        line += piece.count("\n")
        if not bracket:
            continue
        if depth == 0:
            if held:
                yield _row(held.rstrip(" \t\n,"), first_line)
            held, first_line = "", line
            if in_list and bracket == ("]" if list_open else "["):
                list_open = not list_open
                continue
        held += bracket if len(held) <= MAX_ROW_BYTES else ""
        depth = max(0, depth + (1 if bracket in "[{" else -1))
        if depth == 0:
            yield _row(held, first_line)
            held = ""
    if depth or list_open:
        yield LogRow(line=first_line, problem=_CUT_OFF)
    elif held:
        yield _row(held, first_line)


def _pieces(chunks: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each stretch of text with the bracket that follows it, if one does. Brackets in strings do not count."""
    in_string, carried = False, ""
    for chunk in chunks:
        text, at, carried = carried + chunk, 0, ""
        while at < len(text):
            match = (_IN_STRING if in_string else _UP_TO_BRACKET).match(text, at)
            assert match
            stop, at = text[match.end() : match.end() + 1], match.end() + 1
            if stop == '"':
                in_string = not in_string
                yield match[0] + stop, ""
            elif stop == "\\":  # What it escapes is in the next chunk.
                carried = stop
                yield match[0], ""
            else:
                yield match[0], stop
