"""A project's own worlds."""

from typing import Any

from marshmallow import fields

from application.cases import world_browsing, worlds
from application.ports.store import Query
from domain.common.errors import NotFound, did_you_mean
from domain.common.wording import shortened
from domain.sandboxes.custom.stored import StoredWorld
from interface.api.v1.worlds import WorldDocument
from interface.mcp.answers import Answer, answer, few, page, pick, refuse_cut_text
from interface.mcp.tool import MAX_ROWS, ById, Call, Effect, Idempotent, Paged, Tools, WithOffset, about, file_fields
from interface.views.worlds import world_detail
from interface.web.inputs import note_field, whole_number

tool = Tools()

_BRIEFLY = "world_id key name version archived"
_CODE_AT_ONCE = 4000
"""The longest text that an answer holds whole."""


class NewWorld(Idempotent):
    definition = file_fields(WorldDocument, "The world, with the keys of a world file.")


class ChangedWorld(ById):
    changes = file_fields(WorldDocument, "The keys to replace, each whole.")


class OneTool(ById):
    name = note_field(200, 1, allow_none=False, required=True)


class SomeCode(ById):
    offset = whole_number(0, 10**7, load_default=0, **about("How many characters to skip."))


class SomeRecords(ById, WithOffset):
    table = fields.String(required=True)
    search = note_field(
        200, allow_none=False, load_default="", **about("Only the records that hold each of these words.")
    )


@tool(Effect.READS, Paged)
def list_worlds(call: Call, **paging: Any) -> Answer:
    """List the project's own worlds, oldest first. A world is the tools and the data that an agent acts on."""
    found = worlds.list_worlds(call.services, call.caller, Query(active=True, **paging))
    return page([pick(world_detail(each), _BRIEFLY) for each in found.items], found.cursor)


@tool(Effect.READS, ById, WithOffset)
def get_world(call: Call, id: str, offset: int) -> Answer:
    """Read a world: its settings, the size of each table, and 25 of its tools."""
    return _outline(worlds.read_world(call.services, call.caller, id), offset)


@tool(Effect.READS, OneTool)
def get_world_tool(call: Call, id: str, name: str) -> Answer:
    """Read one tool of a world: its description, the schema of its arguments, and its entry under `tools`, if any."""
    world = world_detail(worlds.read_world(call.services, call.caller, id))
    tools = {each.name: each for each in world.tools}
    if name not in tools:
        raise NotFound(f"The world has no such tool.{did_you_mean(name, tools)}")
    return pick(tools[name], entry=(world.definition or {}).get("tools", {}).get(name))


@tool(Effect.READS, SomeCode)
def get_world_code(call: Call, id: str, offset: int) -> Answer:
    """Read 4,000 characters of a world's code. To change it, read it all, and send it whole to update_world."""
    code = (world_detail(worlds.read_world(call.services, call.caller, id)).definition or {}).get("code", "")
    return few("code", code, offset, _CODE_AT_ONCE)


@tool(Effect.READS, SomeRecords)
def list_world_records(call: Call, id: str, table: str, search: str, offset: int) -> Answer:
    """List ten of the records that each attempt in a world starts with."""
    found = world_browsing.find_records(call.services, call.caller, id, table, search)
    return few("data", [{"id": key, "record": record} for key, record in found], offset)


@tool(Effect.ADDS, NewWorld)
def create_world(call: Call, definition: dict[str, Any], idempotency_key: str | None = None) -> Answer:
    """Add a world, in which scenarios can then be set.

    A definition is like {"key": "shop", "name": "Shop", "state": {"orders": {"1042": {"status": "pending"}}},
    "code": "def get_order(db, order_id: str): ...", "read_only": ["get_*"]}. `state` has tables of records by id.
    Each public function in `code` is a tool: its typed arguments give the schema, and its docstring the description.
    It can use db.get(table, id), db.find(table, **fields), db.put(table, id, record) and db.delete(table, id), and may
    change a record that it was given. It refuses by raising ValueError. The code is a subset of Python, with no files
    or network. A tool without code goes under `tools`, as {"weather": {"description": "...", "parameters": a JSON
    Schema, "answers": [{"when": {"city": "Lima"}, "result": "grey"}, {"error": "Unknown city."}]}}.
    """
    made = worlds.create_world(call.services, call.caller, refuse_cut_text(definition, "definition"), idempotency_key)
    return _outline(made.value) | answer(idempotent=made.replayed or None)


@tool(Effect.OVERWRITES, ChangedWorld)
def update_world(call: Call, id: str, changes: dict[str, Any]) -> Answer:
    """Give a world a new version. Each key that is given replaces the old one whole: `state` is all of its tables."""
    return _outline(worlds.edit_world(call.services, call.caller, id, refuse_cut_text(changes, "changes")))


def _outline(stored: StoredWorld, offset: int = 0) -> Answer:
    world = world_detail(stored)
    settings = {key: value for key, value in (world.definition or {}).items() if key not in ("code", "tools")}
    tools = [pick(each, "name read_only", description=shortened(each.description, 120)) for each in world.tools]
    return pick(world, f"{_BRIEFLY} tables", settings=settings) | few("tools", tools, offset, MAX_ROWS)
