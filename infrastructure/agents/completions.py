"""Reading the tool calls in a chat completion, whole or streamed, and writing the message that repeats them."""

from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import Struct

from domain.agents.conversation import Delivery, FunctionCall
from domain.common.aggregates import new_id
from domain.common.json_paths import follow
from domain.common.json_values import as_text
from infrastructure.agents.answers import MAX_REPLY_BYTES, too_large
from infrastructure.agents.conversations import AGENT
from infrastructure.agents.failures import Failure


class _Function(Struct):
    name: str | None = None
    arguments: Any = None
    """JSON as text. Some servers send the object itself."""


class _CallPiece(Struct):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None
    extra_content: Any = None


class _Message(Struct):
    tool_calls: list[_CallPiece] | None = None
    function_call: _Function | None = None
    """The older form of one call."""
    reasoning_content: str | None = None


@dataclass
class _Call:
    index: int | None
    id: str = ""
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    extra: dict[str, Any] = field(default_factory=dict)


class Completion:
    """What one answer of a model holds beside its text."""

    def __init__(self, follows_calls: bool) -> None:
        self._follows_calls = follows_calls
        self.restart()

    def restart(self) -> None:
        """Forgets an answer that broke off, before the request is sent again."""
        self._calls: list[_Call] = []
        self._reasoning: list[str] = []
        self._size, self._finished = 0, False

    @property
    def needs_text(self) -> bool:
        """A model that has done its work may stop without a word, which is an empty reply."""
        return not (self._calls or (self._follows_calls and self._finished))

    @property
    def calls(self) -> list[FunctionCall]:
        return [FunctionCall(call.name, "".join(call.arguments).strip() or "{}") for call in self._calls]

    def take(self, document: Any) -> None:
        """Takes a whole answer, or one chunk of a stream."""
        self._finished |= any(follow(("choices", "0", "finish_reason"), document))
        delta, whole = (next(iter(follow(("choices", "0", key), document)), None) for key in ("delta", "message"))
        try:
            message = msgspec.convert(delta or whole or {}, _Message)
        except msgspec.ValidationError as error:
            raise Failure(Delivery.MALFORMED, f"{AGENT} sent tool calls that cannot be read", str(error)) from None
        pieces = message.tool_calls or ([_CallPiece(function=message.function_call)] if message.function_call else [])
        if pieces and not delta:  # The last chunk of a stream may repeat the whole message.
            self._calls = []
        for piece in pieces:
            self._add(piece, self._continued_by(piece) if delta else None)
        self._reasoning.append(message.reasoning_content or "")

    def messages(self, text: str, answers: list[str]) -> list[dict[str, Any]]:
        """The model's message and the tools' answers. Gemini needs `extra_content` back, and DeepSeek its reasoning."""
        ids = [call.id or f"call_{new_id()[-12:]}" for call in self._calls]
        calls = [
            {"id": id, "type": "function", "function": {"name": made.name, "arguments": made.arguments}} | call.extra
            for id, made, call in zip(ids, self.calls, self._calls, strict=True)
        ]
        said = {"role": "assistant", "content": text or None, "tool_calls": calls}
        if reasoning := "".join(self._reasoning):
            said["reasoning_content"] = reasoning
        results = zip(ids, answers, strict=True)
        return [said, *({"role": "tool", "tool_call_id": id, "content": answer} for id, answer in results)]

    def _continued_by(self, piece: _CallPiece) -> _Call | None:
        """Some servers give no index, or the same one to every call. A name then starts a call, unless it repeats."""
        call = next((each for each in reversed(self._calls) if piece.index in (None, each.index)), None)
        if call and call.name and piece.function and piece.function.name:
            is_same = piece.function.name == call.name and (piece.id == call.id if piece.id else not _is_whole(call))
            return call if is_same else None
        return call

    def _add(self, piece: _CallPiece, call: _Call | None) -> None:
        if call is None:
            self._calls.append(call := _Call(piece.index))
        function = piece.function or _Function()
        call.id, call.name = call.id or piece.id or "", call.name or function.name or ""
        call.arguments.append("" if function.arguments is None else as_text(function.arguments))
        if piece.extra_content is not None:
            call.extra["extra_content"] = piece.extra_content
        self._size += len(call.arguments[-1]) + len(function.name or "") + 1
        if self._size > MAX_REPLY_BYTES:
            raise too_large(AGENT)


def _is_whole(call: _Call) -> bool:
    return bool(call.arguments) and call.arguments[-1].rstrip().endswith("}")
