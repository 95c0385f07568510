"""Server-sent events, and JSON lines."""

import re
from collections.abc import Iterator

from infrastructure.agents.answers import MAX_REPLY_BYTES, too_large

MAX_STREAM_BYTES = 32 * MAX_REPLY_BYTES
"""A stream that sends a JSON object for each token is many times the size of its reply."""

_LINE_END = re.compile(rb"\r\n|\r|\n")


class EventReader:
    """Turns bytes, however the network cut them, into (name, data) events."""

    def __init__(self, who: str) -> None:
        self._who = who
        self._line = bytearray()
        self._after_return = False
        self._name = ""
        self._data: list[str] = []
        self._event_bytes = 0
        self._stream_bytes = 0

    def feed(self, chunk: bytes) -> Iterator[tuple[str, str]]:
        """An empty chunk is the end of the stream, which also ends its last event."""
        self._stream_bytes += len(chunk)
        *ends, rest = _LINE_END.split(chunk.removeprefix(b"\n" * self._after_return) if chunk else b"\n\n")
        self._after_return = chunk.endswith(b"\r")
        for end in ends:
            self._extend(end)
            line, self._line = self._line.decode("utf-8-sig", "replace"), bytearray()
            field, _, value = line.partition(":")
            if field == "data":
                self._data.append(value.removeprefix(" "))
            elif field == "event":
                self._name = value.strip()
            elif not line:
                if self._data or self._name:
                    yield self._name or "message", "\n".join(self._data)
                self._name, self._data, self._event_bytes = "", [], 0
        self._extend(rest)

    def _extend(self, piece: bytes) -> None:
        self._line += piece
        self._event_bytes += len(piece)
        if self._event_bytes > MAX_REPLY_BYTES or self._stream_bytes > MAX_STREAM_BYTES:
            raise too_large(self._who)


class LineReader:
    """Turns bytes into events as `EventReader` does, with one for each line."""

    def __init__(self, who: str) -> None:
        self._who = who
        self._line = bytearray()
        self._stream_bytes = 0

    def feed(self, chunk: bytes) -> Iterator[tuple[str, str]]:
        """An empty chunk is the end of the stream, which also ends its last line."""
        self._stream_bytes += len(chunk)
        *ends, rest = (chunk or b"\n").split(b"\n")
        for end in ends:
            self._extend(end)
            line, self._line = self._line.decode("utf-8-sig", "replace"), bytearray()
            yield "message", line.strip()
        self._extend(rest)

    def _extend(self, piece: bytes) -> None:
        self._line += piece
        if len(self._line) > MAX_REPLY_BYTES or self._stream_bytes > MAX_STREAM_BYTES:
            raise too_large(self._who)
