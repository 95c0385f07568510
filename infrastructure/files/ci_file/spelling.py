"""Between the file's snake_case and the API's camelCase. Only settings are renamed, never the user's own keys."""

import re
from collections.abc import Iterator
from typing import Any

from domain.agents.connections.config import Place, Protocol
from domain.common.errors import Invalid
from domain.common.fields import Fields, camel
from infrastructure.files.ci_file.keys import Shape, agent_shape

CONFIG_FIELDS = {
    "url": "base_url",
    "auth": "auth_config",
    "pre_chat": "pre_chat_config",
    "post_chat": "post_chat_config",
    "vars": "template_vars",
}
"""The keys of `agent` that are a whole field of a connection's config. Its other settings are message settings."""

_OWN_KEYS = re.compile(r"(\.(?:headers|body|extract|vars)\b.*)", re.DOTALL)

_ROOTS = {camel(field): key for key, field in CONFIG_FIELDS.items()}


def for_api(value: Any, shape: Shape, place: str) -> Any:
    """Refuses unknown settings. A number or flag that came from the environment, as text, gets its type."""
    kinds = shape.get("type", ())
    if "properties" in shape and not (isinstance(value, str) and "string" in kinds):
        fields = Fields(value, place, known := shape["properties"])
        for key in shape.get("required", ()):
            fields.get(key)
        return {camel(key): for_api(item, known[key], f"{place}.{key}") for key, item in fields.values.items()}
    if "items" in shape and isinstance(value, list):
        return [for_api(item, shape["items"], f"{place}[{index}]") for index, item in enumerate(value)]
    if isinstance(value, str) and "integer" in kinds and re.fullmatch("[0-9]{1,18}", value):
        return int(value)
    if isinstance(value, str) and "boolean" in kinds:
        return {"true": True, "false": False}.get(value.lower(), value)
    return value


def config_place(place: Place, shape: Shape) -> Place:
    """Only the keys that the shape knows are respelt. The others are the user's own."""
    steps: list[str | int] = []
    for step in place:
        known = shape.get("properties", {})
        steps.append(camel(str(step)) if step in known else step)
        shape = known.get(step) or shape.get("items", {})
    field = CONFIG_FIELDS.get(str(place[0]))
    return (field, *steps[1:]) if field else ("message_config", *steps)


def in_file_spelling(error: Invalid) -> Invalid:
    """A refusal of a connection, as one of `agent`."""
    root, dot, rest = error.field.partition(".")
    field = "agent" + (f".{_ROOTS[root]}" if root in _ROOTS else "") + dot + rest
    settings, *own = _OWN_KEYS.split(field, maxsplit=1)
    return Invalid(_snake(settings) + "".join(own), _snake(error.problem))


def _snake(text: str) -> str:
    names = {camel(name): name for name in (*_names(agent_shape(*Protocol)), "api_key")} | _ROOTS
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


def _names(shape: Shape) -> Iterator[str]:
    for name, inner in shape.get("items", shape).get("properties", {}).items():
        yield name
        yield from _names(inner)
