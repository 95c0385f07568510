"""Reads a world's document, in which its tables and its code are written out."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from domain.agents.connections.config import ConnectionConfig
from domain.checks.schemas import read_schema
from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import Fields, not_blank, read
from domain.common.json_values import read_json
from domain.sandboxes.custom.definition import Answer, ParsedWorld, ToolDefinition, WorldDefinition
from domain.sandboxes.custom.routes import path_names, read_route, route_shape
from domain.sandboxes.custom.signatures import code_problem, tools_in
from domain.sandboxes.custom.tables import read_tables
from domain.sandboxes.custom.upstreams import MCP, ListedTool, Upstream, read_upstream
from domain.sandboxes.state import Tables
from domain.sandboxes.worlds import WORLDS

MAX_WORLD_BYTES = 20 * 1024 * 1024
MAX_CODE = 200_000
MAX_TOOLS = 200
MAX_ANSWERS = 1000

WORLD_FIELDS = ("key", "name", "description", "now", "state", "code", "code_file", "read_only", "tools", MCP)
TOOL_FIELDS = ("description", "parameters", "route", "answers", "forward")

_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_NAME_RULE = "a tool's name must have 1 to 64 letters, digits, hyphens and underscores, as model providers require."
_Name = Annotated[str, Meta(max_length=200), not_blank]
_Text = Annotated[str, Meta(max_length=20_000)]


def parse_world(
    document: object,
    list_tools: Callable[[ConnectionConfig], Sequence[ListedTool]] | None = None,
    earlier: Mapping[str, ConnectionConfig] | None = None,
) -> ParsedWorld:
    """Raises only `Invalid`. Masked secrets are taken from the `earlier` upstreams.

    Without `list_tools`, the tools of `forward_mcp` are left out, and what the document says of them is not checked.
    """
    fields = Fields(_as_json(document), "", WORLD_FIELDS)
    key = fields.get("key", Annotated[str, _world_key])
    tables = read_tables(fields.get("state", default={}), "state")
    data = msgspec.json.encode(tables)
    code, code_file = fields.get("code", Annotated[str, Meta(max_length=MAX_CODE)], ""), _code_file(fields)
    coded, written = tools_in(code, code_file), fields.child("tools")
    upstreams = _upstreams(fields, earlier or {})
    listed = () if MCP not in upstreams else list_tools(upstreams[MCP]) if list_tools else None
    tools = _tools(written, coded, listed, code_file)
    definition = WorldDefinition(
        key=key,
        name=fields.get("name", _Name, key),
        description=fields.get("description", _Text, "") or None,
        now=fields.get("now", Annotated[str, _moment], None),
        code=code,
        code_file=code_file,
        read_only=_read_only(fields, None if listed is None else [tool.name for tool in tools]),
        tools=tools,
        written_tools={
            name: {key: value for key, value in tool.items() if key != "forward"}
            for name, tool in written.values.items()
        },
        upstreams={place: Upstream.without_secrets(request) for place, request in upstreams.items()},
        table_sizes={name: len(records) for name, records in tables.items()},
        data_digest=sha256(data).hexdigest(),
    )
    return ParsedWorld(definition, Tables(tables), data.decode(), upstreams)


def document_of(definition: WorldDefinition) -> dict[str, Any]:
    """The document that gives this definition again, but for its `state`, and with `***` for each secret."""
    upstreams = {place: upstream.document for place, upstream in definition.upstreams.items()}
    tools = {
        name: tool | ({"forward": upstreams[_forward_of(name)]} if _forward_of(name) in upstreams else {})
        for name, tool in definition.written_tools.items()
    }
    document = {name: msgspec.to_builtins(getattr(definition, name, None)) for name in WORLD_FIELDS}
    return {name: value for name, value in (document | {"tools": tools, MCP: upstreams.get(MCP)}).items() if value}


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


def _forward_of(tool: str) -> str:
    return f"tools.{tool}.forward"


def _upstreams(fields: Fields, earlier: Mapping[str, ConnectionConfig]) -> dict[str, ConnectionConfig]:
    tools = fields.child("tools")
    written = {_forward_of(name): tools.child(name).values.get("forward") for name in tools.values}
    written[MCP] = fields.values.get(MCP)
    return {
        place: read_upstream(each, place, earlier.get(place)) for place, each in written.items() if each is not None
    }


def _tools(
    written: Fields, coded: list[ToolDefinition], listed: Sequence[ListedTool] | None, code_file: str
) -> tuple[ToolDefinition, ...]:
    """A tool of the world's own takes the place of the MCP server's tool of that name."""
    tools = {tool.name: tool for tool in coded}
    tools |= {name: tool for name, tool in _mcp_tools(listed or ()).items() if name not in tools}
    for tool in coded:
        if not _TOOL_NAME.fullmatch(tool.name):
            raise code_problem(code_file, tool.line, _NAME_RULE)
    if len(tools.keys() | written.values.keys()) > MAX_TOOLS:
        raise Invalid("tools", f"A world can have at most {MAX_TOOLS} tools.")
    routes: dict[str, str] = {}
    for name in written.values:
        if not _TOOL_NAME.fullmatch(name):
            raise written.invalid(name[:80], _NAME_RULE)
        fields = written.child(name, TOOL_FIELDS)
        if listed is None and name not in tools and "answers" not in fields and "forward" not in fields:
            continue
        tool = tools[name] = _tool(name, fields, tools)
        if tool.route and routes.setdefault(route_shape(tool.route), name) != name:
            raise written.invalid(f"{name}.route", f"is also the route of '{routes[route_shape(tool.route)]}'.")
    if not tools and listed is not None:
        problem = "A world needs a tool: a public function in `code`, or an entry here with `answers` or `forward`."
        raise Invalid("tools", problem)
    return tuple(map(_with_usable_schema, tools.values()))


def _mcp_tools(listed: Sequence[ListedTool]) -> dict[str, ToolDefinition]:
    """MCP allows names such as `orders.get`, which model providers do not. That one becomes `orders_get`."""
    tools: dict[str, ToolDefinition] = {}
    for each in listed:
        if (name := re.sub("[^A-Za-z0-9_-]", "_", each.name)[:64] or "_") in tools:
            raise Invalid(MCP, f"two of the server's tools would both be named '{name}'.")
        tools[name] = ToolDefinition(
            name=name,
            description=each.description[:20_000],
            parameters={"properties": {}} | each.parameters,
            upstream=MCP,
            mcp_name=each.name,
            read_only_hint=each.read_only,
        )
    return tools


def _with_usable_schema(tool: ToolDefinition) -> ToolDefinition:
    """An MCP server's schema is checked last, so that `parameters` can take the place of one that cannot be used."""
    try:
        return replace(tool, parameters=_parameters(tool.parameters)) if tool.line is None else tool
    except ValueError as error:
        problem = f"the schema of '{tool.name}' {str(error).removesuffix('.')}. Give it `parameters` under `tools`."
        raise Invalid(MCP, problem) from None


def _tool(name: str, fields: Fields, known: Mapping[str, ToolDefinition]) -> ToolDefinition:
    """`known` has the functions of the code, and the tools of the MCP server."""
    base, ways = known.get(name), [way for way in ("answers", "forward") if way in fields]
    function = base if base and base.line else None
    if function and ways:
        raise fields.invalid(ways[0], f"cannot be given, because '{name}' has code on line {function.line}.")
    if len(ways) > 1:
        raise fields.invalid("forward", "cannot be given together with `answers`.")
    if not base and not ways:
        hint = did_you_mean(name, known) or " Write one, or give the tool `answers` or `forward`."
        nor = ", and the MCP server no tool," if any(each.mcp_name for each in known.values()) else ""
        raise Invalid(fields.place, f"the code has no function{nor} of this name.{hint}")
    base = base or ToolDefinition(name=name, description="", parameters={"type": "object", "properties": {}})
    if ways:
        base = replace(base, upstream=_forward_of(name) if "forward" in fields else None, mcp_name=None)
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


def _read_only(fields: Fields, tools: list[str] | None) -> tuple[str, ...]:
    patterns = fields.get("read_only", Annotated[list[_Name], Meta(max_length=MAX_TOOLS)], [])
    for index, pattern in enumerate(patterns):
        # A glob is a naming rule, such as `get_*`, which may have no tool yet.
        if tools is not None and _TOOL_NAME.fullmatch(pattern) and pattern not in tools:
            raise fields.invalid(f"read_only[{index}]", f"no tool is named '{pattern}'.{did_you_mean(pattern, tools)}")
    return tuple(patterns)
