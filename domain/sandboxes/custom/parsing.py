"""Reads a world's document, in which its tables and its code are written out."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from hashlib import sha256
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from domain.checks.schemas import read_schema
from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import Fields, not_blank, read
from domain.common.json_values import read_json
from domain.sandboxes.custom.definition import Answer, ParsedWorld, ToolDefinition, WorldDefinition
from domain.sandboxes.custom.routes import path_names, read_route, route_shape
from domain.sandboxes.custom.signatures import code_problem, tools_in
from domain.sandboxes.custom.tables import read_tables
from domain.sandboxes.state import Tables
from domain.sandboxes.worlds import WORLDS

MAX_WORLD_BYTES = 20 * 1024 * 1024
MAX_CODE = 200_000
MAX_TOOLS = 200
MAX_ANSWERS = 1000

WORLD_FIELDS = ("key", "name", "description", "now", "state", "code", "code_file", "read_only", "tools")
TOOL_FIELDS = ("description", "parameters", "route", "answers")

_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_NAME_RULE = "a tool's name must have 1 to 64 letters, digits, hyphens and underscores, as model providers require."
_Name = Annotated[str, Meta(max_length=200), not_blank]
_Text = Annotated[str, Meta(max_length=20_000)]


def parse_world(document: object) -> ParsedWorld:
    """Raises only `Invalid`."""
    fields = Fields(_as_json(document), "", WORLD_FIELDS)
    key = fields.get("key", Annotated[str, _world_key])
    tables = read_tables(fields.get("state", default={}), "state")
    data = msgspec.json.encode(tables)
    code, code_file = fields.get("code", Annotated[str, Meta(max_length=MAX_CODE)], ""), _code_file(fields)
    tools = _tools(fields.child("tools"), tools_in(code, code_file), code_file)
    definition = WorldDefinition(
        key=key,
        name=fields.get("name", _Name, key),
        description=fields.get("description", _Text, "") or None,
        now=fields.get("now", Annotated[str, _moment], None),
        code=code,
        code_file=code_file,
        read_only=_read_only(fields, [tool.name for tool in tools]),
        tools=tools,
        written_tools=fields.child("tools").values,
        table_sizes={name: len(records) for name, records in tables.items()},
        data_digest=sha256(data).hexdigest(),
    )
    return ParsedWorld(definition, Tables(tables), data.decode())


def document_of(definition: WorldDefinition) -> dict[str, Any]:
    """The document that gives this definition again, but for its `state`."""
    document = {name: msgspec.to_builtins(getattr(definition, name, None)) for name in WORLD_FIELDS}
    return {name: value for name, value in (document | {"tools": definition.written_tools}).items() if value}


def _as_json(document: object) -> Any:
    """A copy that is sure to be storable. A key that is a number becomes text, as an id must be."""
    try:
        written = msgspec.json.encode(document)
        if len(written) > MAX_WORLD_BYTES:
            raise Invalid("", f"A world can have at most {MAX_WORLD_BYTES >> 20} MB, with its data.")
        return read_json(written)
    except (TypeError, ValueError, RecursionError) as error:
        raise Invalid("", f"A world must hold only what JSON can: {error}.") from None


def _world_key(key: str) -> str:
    if len(key) > 80 or not re.fullmatch("[a-z][a-z0-9]*(_[a-z0-9]+)*", key):
        raise ValueError("must be snake_case, such as 'help_desk', and at most 80 characters")
    if key in WORLDS:
        raise ValueError(f"'{key}' is a built-in world. Give yours another key")
    return key


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("must be a time such as 2026-05-15T15:00:00Z") from None
    if not 1970 <= moment.year <= 9000:
        raise ValueError("must be in the years 1970 to 9000")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _code_file(fields: Fields) -> str:
    return " ".join(fields.get("code_file", _Name, WorldDefinition.code_file).split())


def _tools(written: Fields, coded: list[ToolDefinition], code_file: str) -> tuple[ToolDefinition, ...]:
    tools = {tool.name: tool for tool in coded}
    for tool in coded:
        if not _TOOL_NAME.fullmatch(tool.name):
            raise code_problem(code_file, tool.line, _NAME_RULE)
    if len(tools.keys() | written.values.keys()) > MAX_TOOLS:
        raise Invalid("tools", f"A world can have at most {MAX_TOOLS} tools.")
    routes: dict[str, str] = {}
    for name in written.values:
        if not _TOOL_NAME.fullmatch(name):
            raise written.invalid(name[:80], _NAME_RULE)
        tool = tools[name] = _tool(name, written.child(name, TOOL_FIELDS), tools.get(name), coded)
        if tool.route and routes.setdefault(route_shape(tool.route), name) != name:
            raise written.invalid(f"{name}.route", f"is also the route of '{routes[route_shape(tool.route)]}'.")
    if not tools:
        raise Invalid("tools", "A world needs a tool: a public function in `code`, or an entry here with `answers`.")
    return tuple(tools.values())


def _tool(name: str, fields: Fields, function: ToolDefinition | None, coded: list[ToolDefinition]) -> ToolDefinition:
    if function and "answers" in fields:
        raise fields.invalid("answers", f"cannot be given, because '{name}' has code on line {function.line}.")
    if not function and "answers" not in fields:
        hint = did_you_mean(name, [each.name for each in coded]) or " Write one, or give the tool `answers`."
        raise Invalid(fields.place, f"the code has no function of this name.{hint}")
    base = function or ToolDefinition(name=name, description="", parameters={"type": "object", "properties": {}})
    parameters = fields.get("parameters", Annotated[dict[str, Any], _parameters], base.parameters)
    if function and "parameters" in fields:
        _require_same_arguments(fields, parameters, function)
        parameters = {"additionalProperties": function.parameters["additionalProperties"]} | parameters
    answers = fields.get("answers", Annotated[list[Any], Meta(min_length=1, max_length=MAX_ANSWERS)], [])
    tool = replace(
        base,
        description=fields.get("description", _Text, base.description),
        parameters=parameters,
        route=fields.get("route", Annotated[str, Meta(max_length=500), read_route], None),
        answers=tuple(_answer(each, f"{fields.place}.answers[{i}]", parameters) for i, each in enumerate(answers)),
    )
    for argument in path_names(tool.route or ""):
        _require_argument(argument, parameters, f"{fields.place}.route")
    return tool


def _parameters(schema: dict[str, Any]) -> dict[str, Any]:
    if schema.setdefault("type", "object") != "object":
        raise ValueError("must be the JSON Schema of an object, with `properties`")
    return read_schema({"properties": {}} | schema)


def _require_same_arguments(fields: Fields, parameters: dict[str, Any], function: ToolDefinition) -> None:
    """Otherwise a call that fits the schema would break the function."""
    for argument in parameters["properties"]:
        _require_argument(argument, function.parameters, f"{fields.place}.parameters.properties")
    for argument in function.parameters["required"]:
        if argument not in parameters.get("required", ()):
            raise fields.invalid("parameters", f"must require '{argument}', which has no default in the code.")


def _require_argument(argument: str, parameters: dict[str, Any], place: str) -> None:
    known = parameters["properties"]
    if argument not in known and parameters.get("additionalProperties", not known) is False:
        raise Invalid(place, f"the tool has no argument '{argument[:80]}'.{did_you_mean(argument[:80], known)}")


def _answer(written: object, place: str, parameters: dict[str, Any]) -> Answer:
    fields = Fields(written, place, ("when", "result", "error"))
    if ("error" in fields) == ("result" in read(written, dict[str, Any], place)):
        raise Invalid(place, "needs either a `result` or an `error`.")
    when = fields.get("when", dict[str, Any], {})
    for argument in when:
        _require_argument(argument, parameters, f"{place}.when")
    return Answer(when, fields.get("result", default=None), fields.get("error", Annotated[_Text, not_blank], None))


def _read_only(fields: Fields, tools: list[str]) -> tuple[str, ...]:
    patterns = fields.get("read_only", Annotated[list[_Name], Meta(max_length=MAX_TOOLS)], [])
    for index, pattern in enumerate(patterns):
        if not any(fnmatchcase(tool, pattern) for tool in tools):
            raise fields.invalid(f"read_only[{index}]", f"no tool is named '{pattern}'.{did_you_mean(pattern, tools)}")
    return tuple(patterns)
