"""The keys of a CI file, as JSON Schema. The reader goes by these tables too, so an editor offers what it accepts."""

from copy import deepcopy
from typing import Any

from domain.agents.connections.config import Protocol
from domain.checks.registry import check_types, help_for
from domain.common.errors import Invalid, did_you_mean
from domain.runs.run import DEFAULT_CONCURRENCY, MAX_CONCURRENCY, MAX_REPEATS
from domain.sandboxes.worlds import DEFAULT_WORLD, world_named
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


_REQUEST = {
    "method": _text("The HTTP method.", "POST", "GET", "PUT", "PATCH", "DELETE"),
    "headers": _mapping("Header names and values."),
    "body": {"description": "A JSON template. {{input}} is the message."},
    "timeout_ms": _or_variable("integer", "The deadline. The default is 60000."),
}
_SIDE_CALL = {
    "url": _text("A full URL, or a path on the agent's host."),
    **_REQUEST,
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
_LOGIN_STEP = {
    "action": _text("What to do.", "goto", "fill", "click", "press", "wait"),
    "url": _text("goto: the page."),
    "selector": _text("The element."),
    "frame_selector": _text("The frame that holds the element."),
    "value": _text("fill: what to type."),
    "key": _text("press: the key."),
    "ms": _or_variable("integer", "wait: how long."),
}
_DONE = {
    "path": _text("Where to look in a frame or an event."),
    "equals": {"description": "The value that ends the reply."},
}

MESSAGE = {
    **_REQUEST,
    "response_path": _text("Where the reply is in the answer.", "reply", "choices[0].message.content"),
    "response_format": _text("With text, the whole answer is the reply.", "json", "text"),
    "stream": _text("With sse, the reply is joined from server-sent events.", "none", "sse"),
    "retries": _or_variable("integer", "More tries of a request that failed. The default is 0."),
    "settle_ms": _or_variable("integer", "A wait after the last reply, for an agent that goes on acting."),
    "preset": _text("Fills in body and response_path.", "openai-chat"),
    "model": _text("openai-chat: the model."),
    "system": _text("openai-chat: the system prompt."),
    "input_tokens_path": _text("Where the answer counts the tokens read."),
    "output_tokens_path": _text("Where the answer counts the tokens written."),
    "cost_eur_path": _text("Where the answer gives the turn's cost."),
    "input_eur_per_million_tokens": {"type": ["number", "string"], "description": "The price of tokens read."},
    "output_eur_per_million_tokens": {"type": ["number", "string"], "description": "The price of tokens written."},
    "opening_messages": {"type": "array", "description": "websocket: frames sent when the socket opens."},
    "done": _settings("websocket, sse: what ends a reply in chunks.", _DONE, "path") | {"type": ["object", "string"]},
    "pause_ms": _or_variable("integer", "websocket: a wait before each message."),
    "input_selector": _text("browser: where the message is typed."),
    "reply_selector": _text("browser: the agent's bubbles."),
    "send_selector": _text("browser: the button that sends."),
    "typing_selector": _text("browser: what shows while the agent types."),
    "frame_selector": _text("browser: the frame that holds the chat."),
    "login_steps": {
        "type": "array",
        "description": "browser: what to do before the first message.",
        "items": _settings("A step.", _LOGIN_STEP, "action"),
    },
    "reply_in_place": _or_variable("boolean", "browser: whether a reply replaces the one before."),
    "quiet_ms": _or_variable("integer", "browser: how long a reply must stay the same to be complete."),
    "max_pages": _or_variable("integer", "browser: how many pages can be open at once."),
}
"""What the API keeps in `messageConfig`."""

AGENT = _settings(
    "How to reach the agent. ${NAME} and ${NAME:-default} come from the environment.",
    {
        "url": _text("The agent's address."),
        "protocol": _text("The default follows the URL's scheme.", *(each.value for each in Protocol)),
        "auth": _settings("The agent's credentials.", _AUTH),
        **MESSAGE,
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
        "agent": AGENT,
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
        if shape is FILE and key in AGENT["properties"]:
            raise Invalid(key, "belongs under agent. Indent it.")
        if shape is AGENT and key in FILE["properties"]:
            raise Invalid(prefix + key, "belongs at the top of the file. Do not indent it.")
        hint = did_you_mean(key.lower(), known) or f" The settings are {', '.join(known)}."
        raise Invalid(prefix + key, f"is not a setting.{hint}")
    for key in shape.get("required", ()):
        if value.get(key) is None:
            raise Invalid(prefix + key, "is required.")
    return {key: item for key, item in value.items() if item is not None}
