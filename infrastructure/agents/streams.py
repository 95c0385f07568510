"""Joining a reply from events, JSON lines or WebSocket frames. A stream that failed or was cut gives no reply."""

from contextlib import suppress
from typing import Any

from domain.agents.connections.reports import ReportReader
from domain.agents.connections.usage import UsageReader
from domain.agents.conversation import Delivery
from domain.common.json_paths import JsonPath
from domain.common.json_values import as_text, read_json
from infrastructure.agents.answers import MAX_REPLY_BYTES, parse, too_large
from infrastructure.agents.conversations import AGENT, Turn
from infrastructure.agents.failures import Failure
from infrastructure.agents.protocols.http import IsChunk, IsLast
from infrastructure.agents.stream_events import END_MARKERS, ERROR_MARKER, StreamEvent, is_metadata

_ENVELOPES = ("$", "data", "$.data", "payload", "$.payload")
"""Paths at which every kind of event has its content, so that what is found there need not be the agent's words."""
_CLOSING_WORDS = {"done", "end", "stop", "complete", "completed", "finished", "DONE", "END"}
_SAME_START = 20
"""A closing event whose text starts with this many of the reply's characters repeats the reply."""


class StreamedReply:
    def __init__(
        self,
        path: JsonPath | None,
        is_last: IsLast | None,
        is_chunk: IsChunk,
        usage_reader: UsageReader,
        report_reader: ReportReader,
        turn: Turn,
    ) -> None:
        self._is_chunk, self._report_reader = is_chunk, report_reader
        self._path, self._is_last, self._usage_reader, self._turn = path, is_last, usage_reader, turn
        self._pieces: list[str] = []
        self._bytes = 0
        self._last_data = ""
        self._had_metadata = self._had_end = False
        self.ended = False
        """Whether the stream has said that nothing follows."""
        self.unfinished = is_last is not None
        """Whether the stream has yet to say that the reply is whole."""

    @property
    def has_text(self) -> bool:
        return bool(self._pieces)

    def take(self, data: str, name: str = "message", *, must_be_json: bool, separator: str = "") -> None:
        """`separator` goes between several matches of the path in this one event."""
        self._last_data = data
        named_failure = name != "message" and StreamEvent(None, name).is_named_failure
        if named_failure or (self._path and data.startswith(ERROR_MARKER)):
            raise reported_error(data)
        if self._is_last(data, None) if self._is_last else data.strip() == "[DONE]":
            self.end()
            return
        event = StreamEvent(self._document(data, must_be_json), name)
        texts = self._texts(event, data)
        if self._failed(event, bool(texts)):
            raise reported_error(data)
        self._turn.usage = self._usage_reader.read(event.document, self._turn.usage)
        is_last = bool(self._is_last and self._is_last(data, event.document))
        if self._path:
            self._report_reader.read(event.document, self._turn, may_repeat=is_last or event.is_closing)
        if texts and (self._path or not is_last):
            self._keep(separator.join(texts), may_repeat=is_last or event.is_closing)
        if is_last:
            self.end()
        elif not self._is_last:
            self._follow(event, any(texts))

    def end(self) -> None:
        self.ended, self.unfinished = True, False

    def whole(self, nothing: str, *, may_be_empty: bool = False) -> str:
        """`nothing` starts the sentence that says that the stream had no text."""
        while self._pieces and self._pieces[-1].strip() in END_MARKERS:
            self._pieces.pop()
        if not (self._pieces if may_be_empty else any(self._pieces)):
            wanted = f"anything at responsePath '{self._path.text}'" if self._path else "any text"
            raise Failure(Delivery.MALFORMED, f"{AGENT} {nothing} {wanted}", self._last_data)
        if not self._path and self._pieces[-1].startswith(ERROR_MARKER):
            raise reported_error(self._pieces[-1])
        if self.unfinished:
            raise Failure(Delivery.ERROR, f"{AGENT} closed the stream before the end of its reply", self._last_data)
        return "".join(self._pieces)

    def _document(self, data: str, must_be_json: bool) -> Any:
        if self._path and must_be_json and data.strip() not in END_MARKERS:
            return parse(data, AGENT, "; for plain text set responseFormat to text")
        with suppress(ValueError):
            return read_json(data) if self._path or data.lstrip().startswith("{") else None
        return None

    def _failed(self, event: StreamEvent, has_text: bool) -> bool:
        """In plain text, an object with a failed status may be the reply itself, unless it follows other text."""
        return event.reports_failure(has_text and (bool(self._path) or not self._pieces))

    def _texts(self, event: StreamEvent, data: str) -> list[str]:
        if event.is_about_the_reply or (not data and event.name != "message") or not self._is_chunk(event.document):
            return []
        if not self._path:
            return [] if event.is_opening or event.is_closing or is_metadata(event.document) else [data]
        values = [value for value in self._path.find(event.document) if value is not None]
        if self._path.text in _ENVELOPES:
            values = [value for value in values if not event.is_opening and not is_metadata(value)]
            if event.is_closing:
                values = [value for value in values if isinstance(value, str) and value not in _CLOSING_WORDS]
        return [as_text(value) for value in values]

    def _keep(self, text: str, may_repeat: bool) -> None:
        """A closing event may hold the last chunk, or the whole reply again."""
        if may_repeat and self._pieces:
            said, again = "".join("".join(self._pieces).split()), "".join(text.split())
            if again and said[:_SAME_START] == again[:_SAME_START]:
                if len(again) <= len(said):
                    return
                self._pieces, self._bytes = [], 0
        self._pieces.append(text)
        self._bytes += len(text.encode())
        if self._bytes > MAX_REPLY_BYTES:
            raise too_large(AGENT)

    def _follow(self, event: StreamEvent, has_text: bool) -> None:
        """More text after an end starts another part, which needs an end of its own."""
        self._had_metadata |= event.name == "metadata"
        is_langserve = self._had_metadata and event.name == "data"
        if event.finishes or self._last_data.strip() in END_MARKERS:
            self.unfinished, self._had_end = False, True
        elif (has_text or not self._had_end) and (is_langserve or event.promises_an_end):
            self.unfinished = True


def reported_error(data: str) -> Failure:
    return Failure(Delivery.ERROR, f"{AGENT} reported an error in its stream", data)
