"""The settings that choose a preset, and the request that it makes of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from domain.agents.connections.protocol import FormField, Setting, public
from domain.agents.connections.requests import RequestTemplate
from domain.agents.connections.shapes import NotBlank
from domain.agents.connections.templates import Template, Variables, compile_value
from domain.agents.connections.urls import read_url
from domain.agents.dialects.table import PRESETS, Given, IfStreamed, Preset
from domain.common.fields import Fields, whole

DEFAULT_MAX_STEPS = 30

_PRESET = Setting(
    "preset",
    str,
    "A well-known kind of endpoint. It sets the body, and how the answer is read.",
    choices=tuple(PRESETS),
    form=FormField(
        "Preset",
        help="A well-known kind of endpoint. It sets the body, and how the answer is read.",
        choices={name: each.label for name, each in PRESETS.items()},
    ),
)
_OF_A_PRESET = (
    ("model", "With the preset of a model API: the model.", "Model"),
    ("system", "With the preset of a model API: the system prompt.", "System prompt"),
    ("appName", "google-adk: the name of the app.", "App name"),
)
_MAX_STEPS = Setting(
    "maxSteps",
    whole(0, 200),
    "openai-chat: the most answers of the model in one turn of a scenario. The default is 30, and 0 sends no tools.",
    form=FormField(
        "Most steps of a model",
        str(DEFAULT_MAX_STEPS),
        "With the openai-chat preset, the most answers in a turn whose tool calls Testigo makes. 0 sends no tools.",
        when=("preset", tuple(name for name, each in PRESETS.items() if each.has_tool_loop)),
    ),
)
_SHOWS_CALLS = Setting(
    "showsCalls",
    bool,
    "ag-ui, vercel-ai and google-adk: whether the server sends every tool call, so that silence means none.",
    False,
    only_with="preset",
)


def _preset_setting(key: str, description: str, label: str) -> Setting:
    having = tuple(name for name, each in PRESETS.items() if key in each.settings)
    form = FormField(label, when=("preset", having), is_long=key == "system")
    return Setting(key, Any, description, only_with="preset", is_template=True, schema_type="string", form=form)


PRESET_SETTINGS = tuple(
    map(public, (_PRESET, *(_preset_setting(*each) for each in _OF_A_PRESET), _MAX_STEPS, _SHOWS_CALLS))
)


@dataclass(frozen=True, repr=False)
class Dialect:
    """A preset, as one connection uses it."""

    preset: Preset
    body: Template | None
    """None if the connection has its own."""
    app_name: Template | None
    shows_calls: bool
    """Whether an answer without calls means none: the settings say so, or their own body gives a model tools."""
    has_own_calls_path: bool

    def session_request(self, request: RequestTemplate, variables: Variables) -> RequestTemplate | None:
        """The request that creates a conversation, with the headers of a turn's request."""
        if not (self.preset.session_path and self.app_name):
            return None
        path, mark, query = request.endpoint.target(variables).partition("?")
        relative = read_url("baseUrl", f"/{self.preset.session_path}", request.endpoint).target
        target = path.rstrip("/").rpartition("/")[0] + relative({**variables, "appName": self.app_name(variables)})
        endpoint = replace(request.endpoint, target=lambda _: target + mark + query)
        return replace(request, method="POST", endpoint=endpoint, body=lambda _: {})


def read_max_steps(fields: Fields) -> int:
    """0 if there is no tool loop. A body or a format of one's own has none, unless `maxSteps` asks for it."""
    is_json = fields.get("responseFormat") == "json"
    has_loop = "preset" in fields and PRESETS[fields.get("preset")].has_tool_loop
    if "maxSteps" not in fields:
        return DEFAULT_MAX_STEPS if has_loop and "body" not in fields and is_json else 0
    steps: int = fields.get("maxSteps")
    if not has_loop:
        raise fields.invalid("maxSteps", "can be used only with the preset openai-chat.")
    if steps and not is_json:
        raise fields.invalid("maxSteps", "must be 0 when responseFormat is text, since tool calls come as JSON.")
    body = fields.get("body", default={"messages": []})
    if steps and not (isinstance(body, dict) and isinstance(body.get("messages"), list)):
        raise fields.invalid("body", "must have a list named messages, to which the tool calls can be added.")
    return steps


def with_preset(fields: Fields) -> tuple[Fields, Dialect | None]:
    """The settings, with the preset's in place of those that were left out."""
    if "preset" not in fields:
        return fields, None
    name, headers = fields.get("preset"), fields.child("headers").values
    preset = PRESETS[name].for_headers(headers)
    for key, *_ in _OF_A_PRESET:
        if key in fields and key not in preset.settings:
            raise fields.invalid(key, f"is not used by the preset {name}.")
    if _SHOWS_CALLS.read(fields) and not preset.may_hide_calls:
        raise fields.invalid(_SHOWS_CALLS.key, f"is not used by the preset {name}.")
    streams = preset.streams if fields.get("responseFormat") == "json" else ("none", "sse")
    stream = fields.get("stream", default=streams[0])
    if stream not in streams:
        raise fields.invalid("stream", f"must be {' or '.join(streams)} with the preset {name}.")
    own_headers = {each.lower() for each in headers}
    usual = {key: value for key, value in preset.headers.items() if key.lower() not in own_headers}
    values = fields.values | {"stream": stream, "headers": usual | headers}
    own_body, body = fields.values.get("body"), None
    if own_body is None:
        values["body"] = _written(preset.body, fields, stream != "none")
        body = _without_nulls(values["body"])
    app_name = compile_value(fields.get("appName", NotBlank)) if "appName" in fields else None
    offers_tools = isinstance(own_body, dict) and bool(own_body.get("tools"))
    shows_calls = offers_tools if preset.is_model else _SHOWS_CALLS.read(fields)
    return Fields(values, fields.place), Dialect(preset, body, app_name, shows_calls, "toolCallsPath" in fields)


def _written(source: Any, fields: Fields, streamed: bool) -> Any:
    """The template for these settings. A system message without a prompt is left out."""
    match source:
        case Given("system"):
            return fields.get("system", str, "") or None
        case Given(key):
            return fields.get(key, NotBlank)
        case IfStreamed(then, otherwise):
            return then if streamed else otherwise
        case Mapping():
            members = {key: _written(value, fields, streamed) for key, value in source.items()}
            return {key: value for key, value in members.items() if value is not None}
        case list():
            return [each for item in source if (each := _written(item, fields, streamed)) != {"role": "system"}]
    return source


def _without_nulls(source: Any) -> Template:
    """Only the template's own members are left out. What a variable holds is sent as it is."""
    if not isinstance(source, dict):
        return compile_value(source)
    members = [(key, _without_nulls(value)) for key, value in source.items()]
    return lambda variables: {key: value for key, fill in members if (value := fill(variables)) is not None}
