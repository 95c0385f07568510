"""Every preset. A body is a template, in which `Given` stands for a setting and `IfStreamed` for one of two values."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from domain.agents.dialects import frameworks, models
from domain.agents.dialects.answer import Answer
from domain.agents.dialects.rules import Rule
from domain.agents.dialects.transcripts import Message, ag_ui_messages, vercel_messages


@dataclass(frozen=True)
class Given:
    key: str


@dataclass(frozen=True)
class IfStreamed:
    then: Any = True
    otherwise: Any = None


@dataclass(frozen=True)
class Transcript:
    """Makes the variable `messages`, which ends with the user's new message."""

    asked: Message
    answered: Callable[[Answer], list[Message]]


@dataclass(frozen=True)
class Preset:
    label: str
    rules: tuple[Rule, ...]
    body: Mapping[str, Any]
    """A member that is null, or that the settings leave without a value, is not sent."""
    _: KW_ONLY
    streams: tuple[str, ...] = ("none", "sse")
    """The values that `stream` can have. The first is the default."""
    settings: tuple[str, ...] = ()
    """The settings that it takes. All but `system` are required, unless the connection has its own body."""
    headers: Mapping[str, str] = field(default_factory=dict)
    transcript: Transcript | None = None
    session_path: str | None = None
    """Where a conversation is created, from the folder of the agent's URL. The answer's `id` is `conversation_id`."""
    is_model: bool = False
    """True if a call that it asks for is for its caller to make."""
    may_hide_calls: bool = False
    """True if a server that keeps its calls to itself answers just as one that made none."""
    has_tool_loop: bool = False
    ends_at_marker: bool = False
    """Whether `[DONE]` says that the reply is whole."""
    may_not_stream: bool = False
    """Whether it may answer in plain JSON when it is asked for events."""
    whole_needs_end: bool = False
    """Whether an answer that is not streamed may still be unfinished."""
    older: Mapping[tuple[str, str], Mapping[str, Any]] = field(default_factory=dict)
    """The bodies of older versions, by the header and the value that choose them."""

    def for_headers(self, headers: Mapping[str, Any]) -> "Preset":
        chosen = (self.older.get((name.lower(), str(value))) for name, value in headers.items())
        return replace(self, body=next(filter(None, chosen), self.body))


_ASKED = {"role": "user", "content": "{{input}}"}
_CHAT = ["{{...history}}", _ASKED]
_CHAT_WITH_SYSTEM = [{"role": "system", "content": Given("system")}, *_CHAT]
_MODEL = ("model", "system")
_SCENARIO = {"customer_id": "{{customer_id}}", "mandate": "{{mandate}}", "sandbox": "{{sandbox}}"}
_FLAT_SCENARIO = {
    "customer_id": "{{customer_id}}",
    "mandate": "{{mandate.text}}",
    **{f"sandbox_{key}": "{{sandbox." + key + "}}" for key in ("url", "mcp_url", "api_key")},
}


def _a2a(method: IfStreamed, message: Message, configuration: Message | None = None) -> Message:
    ids = {"messageId": "{{turn_id}}", "contextId": "{{conversation_id}}", "taskId": "{{task_id}}"}
    params = {"message": ids | message, "configuration": configuration, "metadata": _SCENARIO}
    return {"jsonrpc": "2.0", "id": "{{turn_id}}", "method": method, "params": params}


PRESETS = {
    "openai-chat": Preset(
        "OpenAI Chat Completions",
        models.OPENAI_CHAT,
        {
            "model": Given("model"),
            "messages": _CHAT_WITH_SYSTEM,
            "stream": IfStreamed(),
            "stream_options": IfStreamed({"include_usage": True}),
        },
        settings=_MODEL,
        is_model=True,
        has_tool_loop=True,
        ends_at_marker=True,
    ),
    "openai-responses": Preset(
        "OpenAI Responses",
        models.OPENAI_RESPONSES,
        {"model": Given("model"), "instructions": Given("system"), "input": _CHAT, "stream": IfStreamed()},
        settings=_MODEL,
        is_model=True,
    ),
    "anthropic-messages": Preset(
        "Anthropic Messages",
        models.ANTHROPIC_MESSAGES,
        {
            "model": Given("model"),
            "max_tokens": 8192,
            "system": Given("system"),
            "messages": _CHAT,
            "stream": IfStreamed(),
        },
        settings=_MODEL,
        headers={"anthropic-version": "2023-06-01"},
        is_model=True,
    ),
    "ollama": Preset(
        "Ollama",
        models.OLLAMA,
        {"model": Given("model"), "messages": _CHAT_WITH_SYSTEM, "stream": IfStreamed(True, False)},
        streams=("none", "ndjson"),
        settings=_MODEL,
        is_model=True,
        whole_needs_end=True,
    ),
    "a2a": Preset(
        "A2A",
        frameworks.A2A,
        _a2a(
            IfStreamed("SendStreamingMessage", "SendMessage"), {"role": "ROLE_USER", "parts": [{"text": "{{input}}"}]}
        ),
        headers={"A2A-Version": "1.0"},
        older={
            ("a2a-version", "0.3"): _a2a(
                IfStreamed("message/stream", "message/send"),
                {"kind": "message", "role": "user", "parts": [{"kind": "text", "text": "{{input}}"}]},
                {"blocking": True},
            )
        },
        may_not_stream=True,
        whole_needs_end=True,
    ),
    "ag-ui": Preset(
        "AG-UI",
        frameworks.AG_UI,
        {
            "threadId": "{{session_id}}",
            "runId": "{{turn_id}}",
            "messages": "{{messages}}",
            "state": {},
            "tools": [],
            "context": [],
            "forwardedProps": _SCENARIO,
        },
        streams=("sse",),
        transcript=Transcript({"id": "{{turn_id}}", **_ASKED}, ag_ui_messages),
        may_hide_calls=True,
    ),
    "vercel-ai": Preset(
        "Vercel AI SDK",
        frameworks.VERCEL_AI,
        {"id": "{{session_id}}", "messages": "{{messages}}", "trigger": "submit-message", **_SCENARIO},
        streams=("sse",),
        transcript=Transcript(
            {"id": "{{turn_id}}", "role": "user", "parts": [{"type": "text", "text": "{{input}}"}]}, vercel_messages
        ),
        may_hide_calls=True,
        ends_at_marker=True,
    ),
    "google-adk": Preset(
        "Google ADK",
        frameworks.GOOGLE_ADK,
        {
            "appName": Given("appName"),
            "userId": "{{session_id}}",
            "sessionId": "{{conversation_id}}",
            "newMessage": {"role": "user", "parts": [{"text": "{{input}}"}]},
            "stateDelta": _SCENARIO,
        },
        streams=("sse", "none"),
        settings=("appName",),
        session_path="apps/{{appName}}/users/{{session_id}}/sessions",
        may_hide_calls=True,
        may_not_stream=True,
    ),
    "dify": Preset(
        "Dify",
        frameworks.DIFY,
        {
            "query": "{{input}}",
            "inputs": _FLAT_SCENARIO,
            "user": "{{session_id}}",
            "conversation_id": "{{conversation_id}}",
            "response_mode": IfStreamed("streaming", "blocking"),
        },
        streams=("sse", "none"),
    ),
    "flowise": Preset(
        "Flowise",
        frameworks.FLOWISE,
        {
            "question": "{{input}}",
            "chatId": "{{session_id}}",
            "streaming": IfStreamed(True, False),
            "overrideConfig": {"sessionId": "{{session_id}}", "vars": _FLAT_SCENARIO},
        },
        may_not_stream=True,
    ),
    "n8n": Preset(
        "n8n",
        frameworks.N8N,
        {"action": "sendMessage", "sessionId": "{{session_id}}", "chatInput": "{{input}}", "metadata": _SCENARIO},
        streams=("ndjson", "none"),
    ),
}
