"""The keys of a CI file, as JSON Schema. The reader goes by these tables too, so an editor offers what it accepts."""

import re
from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from typing import Any

from domain.agents.connections.config import Protocol
from domain.agents.connections.protocol import Setting
from domain.agents.connections.requests import REQUEST_SETTINGS
from domain.checks.registry import check_types, help_for
from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import REQUIRED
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


_SCENARIO = _text("all, a built-in scenario's key, or a file or glob of your own scenarios.", "all", *KEYS)

FILE = _settings(
    "A test run, for `testigo run`.",
    {
        "name": _text("What this file is known by from run to run.") | {"maxLength": MAX_NAME},
        "label": {"type": ["string", "integer"], "description": "A note on the run, such as ${GITHUB_SHA}."},
        "agent": {},  # `json_schema` fills it in, so that reading a file need not import every protocol.
        "cases": {
            "type": ["string", "array"],
            "description": "A case file, a list of them, or the cases themselves. Paths start at this file's folder.",
            "items": {"type": ["string", "object"]},
        },
        "scenarios": _SCENARIO | {"type": ["string", "array"], "items": _SCENARIO},
        "repeats": {
            "type": "integer",
            "description": "Attempts for each case.",
            "minimum": 1,
            "maximum": MAX_REPEATS,
            "default": 1,
        },
        "concurrency": {
            "type": "integer",
            "description": "Attempts at a time.",
            "minimum": 1,
            "maximum": MAX_CONCURRENCY,
            "default": DEFAULT_CONCURRENCY,
        },
        "evaluate": {"type": "boolean", "description": "Whether evaluators score the replies.", "default": False},
    },
    "agent",
)


def json_schema() -> Shape:
    something_to_run = {"anyOf": [{"required": ["cases"]}, {"required": ["scenarios"]}]}
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Testigo run", **deepcopy(FILE)}
    schema["properties"]["agent"] = agent_shape(*Protocol)
    for key, types in (("cases", check_types("reply")), ("scenarios", world_named(DEFAULT_WORLD).check_types)):
        schema["properties"][key]["description"] += f" {help_for(types)}"
    return schema | something_to_run


def settings_in(value: object, shape: Shape, place: str) -> dict[str, Any]:
    """The settings that have a value, refused unless the shape has them."""
    known = shape["properties"]
    if not isinstance(value, dict):
        raise Invalid(place, f"must be a mapping, with keys such as {', '.join(list(known)[:4])}.")
    prefix = place and f"{place}."
    for key in value:
        if key in known:
            continue
        if shape is FILE and key in agent_shape(*Protocol)["properties"]:
            raise Invalid(key, "belongs under agent. Indent it.")
        if place == "agent" and key in FILE["properties"]:
            raise Invalid(prefix + key, "belongs at the top of the file. Do not indent it.")
        hint = did_you_mean(key.lower(), known) or f" The settings are {', '.join(known)}."
        raise Invalid(prefix + key, f"is not a setting.{hint}")
    for key in shape.get("required", ()):
        if value.get(key) is None:
            raise Invalid(prefix + key, "is required.")
    return {key: item for key, item in value.items() if item is not None}
