"""Making one reply out of a WebSocket's frames."""

from typing import Any

from domain.connections.websocket import SocketMessages
from domain.conversation import Delivery
from infrastructure.agents.answers import MAX_REPLY_BYTES, parse, reports_error, texts_at, too_large
from infrastructure.agents.conversations import AGENT, Turn
from infrastructure.agents.failures import Failure
from infrastructure.agents.sse import MAX_STREAM_BYTES

_LEAST_FRAME_BYTES = 16
"""What a frame counts for at the least, so that empty ones cannot pile up for ever."""


class ReplyReader:
    def __init__(self, messages: SocketMessages, turn: Turn) -> None:
        self._messages = messages
        self._turn = turn
        self._pieces: list[str] = []
        self._reply_bytes = 0
        self._stream_bytes = 0

    def feed(self, frame: str) -> str | None:
        """The reply, once it is whole."""
        path, is_last = self._messages.response_path, self._messages.is_last
        self._stream_bytes += max(len(frame.encode()), _LEAST_FRAME_BYTES)
        if self._stream_bytes > MAX_STREAM_BYTES:
            raise too_large(AGENT)
        if is_last and is_last(frame, None):
            return self._whole(frame)
        document = self._read(frame)
        texts = texts_at(path, document) if path else [frame]
        if not is_last:
            return "\n".join(texts) if texts else None
        if not is_last(frame, document):
            self._keep(texts)
            return None
        # The last frame may hold the last chunk, or repeat the whole reply.
        if path and not (self._pieces and "".join(texts).strip() == "".join(self._pieces).strip()):
            self._keep(texts)
        return self._whole(frame)

    def _read(self, frame: str) -> Any:
        """None for a frame that is not JSON. Broken JSON may be a lost chunk, so it is not skipped."""
        plain = self._messages.response_path is None
        try:
            document = parse(frame, AGENT, "; for plain text set responseFormat to text")
        except Failure:
            if plain or not frame.lstrip().startswith("{"):
                return None
            raise
        if not plain and reports_error(document):
            raise Failure(Delivery.ERROR, f"{AGENT} reported an error", frame)
        self._turn.usage = self._messages.meter.read(document, self._turn.usage)
        return document

    def _keep(self, texts: list[str]) -> None:
        self._pieces += texts
        self._reply_bytes += sum(len(text.encode()) for text in texts)
        if self._reply_bytes > MAX_REPLY_BYTES:
            raise too_large(AGENT)

    def _whole(self, last: str) -> str:
        if not self._pieces:
            path = self._messages.response_path
            wanted = f"anything at responsePath '{path.text}'" if path else "any text"
            raise Failure(Delivery.MALFORMED, f"{AGENT} ended its reply without {wanted}", last)
        return "".join(self._pieces)
