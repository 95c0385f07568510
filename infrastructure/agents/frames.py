"""Making one reply out of a WebSocket's frames."""

from infrastructure.agents.answers import too_large
from infrastructure.agents.conversations import AGENT, Turn
from infrastructure.agents.protocols.websocket import SocketMessages
from infrastructure.agents.sse import MAX_STREAM_BYTES
from infrastructure.agents.streams import StreamedReply

_LEAST_FRAME_BYTES = 16
"""What a frame counts for at the least, so that empty ones cannot pile up for ever."""


class ReplyReader:
    def __init__(self, messages: SocketMessages, turn: Turn) -> None:
        self._reply = StreamedReply(messages.response_path, messages.is_last, messages.meter, turn)
        self._separator = "" if messages.is_last else "\n"
        self._stream_bytes = 0

    def feed(self, frame: str) -> str | None:
        """The reply, once it is whole. Broken JSON may be a lost chunk, so it is not skipped as other text is."""
        self._stream_bytes += max(len(frame.encode()), _LEAST_FRAME_BYTES)
        if self._stream_bytes > MAX_STREAM_BYTES:
            raise too_large(AGENT)
        reply, in_chunks = self._reply, self._reply.unfinished
        reply.take(frame, must_be_json=frame.lstrip().startswith("{"), separator=self._separator)
        if reply.ended or (reply.has_text and not reply.unfinished):
            return reply.whole("ended its reply without", may_be_empty=not in_chunks)
        return None
