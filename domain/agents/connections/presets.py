"""Ready-made `messageConfig` settings for well-known kinds of endpoint."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from domain.agents.connections.protocol import Setting, public
from domain.agents.connections.shapes import NotBlank
from domain.common.fields import Fields
from domain.common.json_paths import parse_path


@dataclass(frozen=True)
class _Preset:
    body: Callable[[Fields, bool], Any]
    """Makes the body template from the settings, and from whether the reply is streamed."""
    response_path: str
    stream_path: str


def _openai_chat(fields: Fields, streamed: bool) -> dict[str, Any]:
    system = [{"role": "system", "content": text}] if (text := fields.get("system", str, "")) else []
    messages = [*system, "{{...history}}", {"role": "user", "content": "{{input}}"}]
    stream = {"stream": True, "stream_options": {"include_usage": True}} if streamed else {}
    return {"model": fields.get("model", NotBlank), "messages": messages, **stream}


_PRESETS = {"openai-chat": _Preset(_openai_chat, "choices[0].message.content", "choices[0].delta.content")}

PRESET_SETTINGS = (
    public(Setting("preset", str, "Fills in body and response_path.", choices=tuple(_PRESETS))),
    *(
        public(Setting(key, Any, description, only_with="preset", is_template=True, schema_type="string"))
        for key, description in (("model", "openai-chat: the model."), ("system", "openai-chat: the system prompt."))
    ),
)


def with_preset(fields: Fields, streamed: bool) -> Fields:
    """The settings, with the preset's in place of those that were left out."""
    if "preset" not in fields:
        return fields
    preset, values = _PRESETS[fields.get("preset")], dict(fields.values)
    if "body" not in values:
        values["body"] = preset.body(fields, streamed)
    if fields.get("responseFormat") == "json":
        values.setdefault("responsePath", parse_path(preset.stream_path if streamed else preset.response_path))
    return Fields(values, fields.place)
