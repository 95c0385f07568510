"""Ready-made `messageConfig` settings for well-known kinds of endpoint."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from domain.agents.connections.fields import Fields


@dataclass(frozen=True)
class _Preset:
    keys: tuple[str, ...]
    """Its own settings."""
    body: Callable[[Fields, bool], Any]
    """From those settings, and whether the reply is streamed."""
    response_path: str
    stream_path: str


def _openai_chat(fields: Fields, streamed: bool) -> dict[str, Any]:
    system = [{"role": "system", "content": text}] if (text := fields.text("system", "")) else []
    messages = [*system, "{{...history}}", {"role": "user", "content": "{{input}}"}]
    stream = {"stream": True, "stream_options": {"include_usage": True}} if streamed else {}
    return {"model": fields.text("model"), "messages": messages, **stream}


_PRESETS = {
    "openai-chat": _Preset(("model", "system"), _openai_chat, "choices[0].message.content", "choices[0].delta.content"),
}


def with_preset(fields: Fields, known: tuple[str, ...], streamed: bool) -> Fields:
    """The settings, refused unless known, with the preset's in place of those that were left out."""
    if "preset" not in fields.values:
        return fields.only((*known, "preset"))
    preset = _PRESETS[fields.choice("preset", _PRESETS)]
    values = dict(fields.only((*known, "preset", *preset.keys)).values)
    if "body" not in values:
        values["body"] = preset.body(fields, streamed)
    if fields.text("responseFormat", "").lower() != "text":
        values.setdefault("responsePath", preset.stream_path if streamed else preset.response_path)
    return Fields(fields.name, values)
