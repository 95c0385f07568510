"""Ready-made `messageConfig` settings for well-known kinds of endpoint."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from domain.agents.connections.protocol import FormField, Setting, public
from domain.agents.connections.shapes import NotBlank
from domain.common.fields import Fields, whole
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

DEFAULT_MAX_STEPS = 30
_MAX_STEPS = Setting(
    "maxSteps",
    whole(0, 200),
    "openai-chat: the most answers of the model in one turn of a scenario. The default is 30, and 0 sends no tools.",
    form=FormField(
        "Most steps of a model",
        str(DEFAULT_MAX_STEPS),
        "With the openai-chat preset, the most answers in a turn whose tool calls Testigo makes. 0 sends no tools.",
    ),
)

PRESET_SETTINGS = (
    public(Setting("preset", str, "Fills in body and response_path.", choices=tuple(_PRESETS))),
    *(
        public(Setting(key, Any, description, only_with="preset", is_template=True, schema_type="string"))
        for key, description in (("model", "openai-chat: the model."), ("system", "openai-chat: the system prompt."))
    ),
    public(_MAX_STEPS),
)


def read_max_steps(fields: Fields) -> int:
    """0 if there is no tool loop. A body or a format of one's own has none, unless `maxSteps` asks for it."""
    is_json = fields.get("responseFormat") == "json"
    if "maxSteps" not in fields:
        return DEFAULT_MAX_STEPS if "preset" in fields and "body" not in fields and is_json else 0
    steps: int = fields.get("maxSteps")
    if "preset" not in fields:
        raise fields.invalid("maxSteps", "can be used only with the preset openai-chat.")
    if steps and not is_json:
        raise fields.invalid("maxSteps", "must be 0 when responseFormat is text, since tool calls come as JSON.")
    body = fields.get("body", default={"messages": []})
    if steps and not (isinstance(body, dict) and isinstance(body.get("messages"), list)):
        raise fields.invalid("body", "must have a list named messages, to which the tool calls can be added.")
    return steps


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
