"""The keys of a CI file, as JSON Schema. The reader goes by these tables too, so an editor offers what it accepts."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from domain.agents.connections.config import Protocol
from domain.agents.connections.protocol import Setting
from domain.agents.connections.requests import REQUEST_SETTINGS
from domain.checks.registry import check_types, help_for
from domain.common.errors import Invalid
from domain.common.fields import REQUIRED, Fields, read
from domain.runs.run import DEFAULT_CONCURRENCY, MAX_CONCURRENCY, MAX_REPEATS
from domain.sandboxes.worlds import DEFAULT_WORLD, world_named
from infrastructure.agents.protocols import spec_of
from infrastructure.files.scenario_library import KEYS

Shape = dict[str, Any]

MAX_NAME = 200


def _text(description: str, *examples: str) -> Shape:
    return {"type": "string", "description": description} | ({"examples": list(examples)} if examples else {})


def _or_variable(kind: str, description: str) -> Shape:
    return {"type": [kind, "string"], "pattern": r"\$\{", "description": description}


def _mapping(description: str) -> Shape:
    """Its keys are the user's own."""
    return {"type": "object", "description": description}


def _settings(description: str, properties: dict[str, Shape], *required: str) -> Shape:
    closed = {"properties": properties, "additionalProperties": False}
    return _mapping(description) | closed | ({"required": list(required)} if required else {})


def snake(key: str) -> str:
    return re.sub("[A-Z]", lambda letter: "_" + letter[0].lower(), key)


def _properties(settings: Iterable[Setting]) -> dict[str, Shape]:
    return {snake(each.key): _shape_of(each) for each in settings}


def _shape_of(setting: Setting) -> Shape:
    kind = setting.json_type
    if kind in ("integer", "boolean"):
        return _or_variable(kind, setting.description)
    required = (snake(each.key) for each in setting.parts if each.default is REQUIRED)
    parts = _settings(setting.description, _properties(setting.parts), *required) if setting.parts else {}
    shape = ({"items": parts} if parts and kind == "array" else parts) | {
        "type": setting.schema_type or kind,
        "description": setting.description,
        "examples": list(setting.choices or setting.examples),
    }
    return {key: value for key, value in shape.items() if value not in (None, [])}


_SIDE_CALL = {
    "url": _text("A full URL, or a path on the agent's host."),
    **_properties(REQUEST_SETTINGS),
    "use_auth": _or_variable("boolean", "Whether the agent's auth applies."),
}
_AUTH = {
    "type": _text("The kind of credential.", "none", "bearer", "basic", "api_key", "oauth2"),
    "token": _text("bearer: the token."),
    "username": _text("basic: the user."),
    "password": _text("basic: the password."),
    "name": _text("api_key: the header or parameter."),
    "value": _text("api_key: the key."),
    "in": _text("api_key: where it goes.", "header", "query"),
    "token_url": _text("oauth2: where tokens come from."),
    "client_id": _text("oauth2: the client."),
    "client_secret": _text("oauth2: its secret."),
    "scope": _text("oauth2: the scope to ask for."),
    "audience": _text("oauth2: the audience to ask for."),
    "client_auth": _text("oauth2: how the client's secret is sent.", "body", "basic"),
}


@cache
def agent_shape(*protocols: Protocol) -> Shape:
    """The keys of `agent` for these protocols, which are imported to learn them."""
    return _settings(
        "How to reach the agent. ${NAME} and ${NAME:-default} come from the environment.",
        {
            "url": _text("The agent's address."),
            "protocol": _text("The default follows the URL's scheme.", *(each.value for each in Protocol)),
            "auth": _settings("The agent's credentials.", _AUTH),
            **_properties(setting for each in protocols for setting in spec_of(each).by_key.values()),
            "pre_chat": _settings(
                "A request before each conversation.",
                {**_SIDE_CALL, "extract": _mapping("Variable names, each with a path into the answer.")},
                "url",
            ),
            "post_chat": _settings("A request after each conversation.", _SIDE_CALL, "url"),
            "vars": _mapping("Values for {{placeholders}}."),
        },
        "url",
    )


def one_line(text: str) -> str:
    if not 1 <= len(line := text.strip()) <= MAX_NAME or min(line) < " ":
        raise ValueError(f"must be one line of 1 to {MAX_NAME} characters")
    return line


_SCENARIO = _text("all, a built-in scenario's key, or a file or glob of your own scenarios.", "all", *KEYS)
_SCENARIOS = _SCENARIO | {"type": ["string", "array"], "items": _SCENARIO}
_CASES = {
    "type": ["string", "array"],
    "description": "A case file, a list of them, or the cases themselves. Paths start at this file's folder.",
    "items": {"type": ["string", "object"]},
}
_NAME = _text("What this file is known by from run to run.") | {"maxLength": MAX_NAME}


class File(Struct, kw_only=True, forbid_unknown_fields=True):
    """A test run, for `testigo run`."""

    name: Annotated[str, Meta(extra_json_schema=_NAME), one_line] = ""
    label: Annotated[str | int, Meta(description="A note on the run, such as ${GITHUB_SHA}.")] = ""
    agent: Any  # `json_schema` describes it, so that reading a file need not import every protocol.
    cases: Annotated[Any, Meta(extra_json_schema=_CASES)] = field(default_factory=list)
    scenarios: Annotated[Any, Meta(extra_json_schema=_SCENARIOS)] = field(default_factory=list)
    repeats: Annotated[int, Meta(ge=1, le=MAX_REPEATS, description="Attempts for each case.")] = 1
    concurrency: Annotated[int, Meta(ge=1, le=MAX_CONCURRENCY, description="Attempts at a time.")] = DEFAULT_CONCURRENCY
    evaluate: Annotated[bool, Meta(description="Whether evaluators score the replies.")] = False


def json_schema() -> Shape:
    schema = msgspec.json.schema(File)["$defs"]["File"] | {"title": "Testigo run"}
    schema["properties"]["agent"] = agent_shape(*Protocol)
    del schema["properties"]["name"]["default"]  # It is the file's path.
    for key, types in (("cases", check_types("reply")), ("scenarios", world_named(DEFAULT_WORLD).check_types)):
        schema["properties"][key]["description"] += f" {help_for(types)}"
    something_to_run = {"anyOf": [{"required": ["cases"]}, {"required": ["scenarios"]}]}
    return {"$schema": "http://json-schema.org/draft-07/schema#", **schema, **something_to_run}


def read_file(document: object) -> File:
    """Reads the top level. A key that is only indented wrongly gets a refusal that says so."""
    if document is None:
        raise Invalid("", "The file is empty.")
    top = Fields(document)
    for key in top.values:
        if key not in File.__struct_fields__ and key in agent_shape(*Protocol)["properties"]:
            raise Invalid(key, "belongs under agent. Indent it.")
    file: File = read(document, File)
    for key in top.child("agent").values:
        if key in File.__struct_fields__:
            raise Invalid(f"agent.{key}", "belongs at the top of the file. Do not indent it.")
    return file
