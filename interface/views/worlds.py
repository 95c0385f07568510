"""A world, as `/v1` shows it."""

from typing import Any

from domain.common.clock import iso
from domain.common.events import ERASED
from domain.sandboxes.custom.parsing import document_of
from domain.sandboxes.custom.stored import StoredWorld
from interface.views.base import Id, Time, View


class WorldTool(View):
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema."""
    read_only: bool
    route: str | None


class WorldDetail(View):
    world_id: Id
    project_id: Id
    key: str | None
    name: str
    version: int
    archived: bool
    definition: dict[str, Any] | None
    """The world's document, without its `state`. Null once erased."""
    tools: list[WorldTool]
    tables: dict[str, int]
    """How many records each table has."""
    created_at: Time
    updated_at: Time


def world_detail(world: StoredWorld) -> WorldDetail:
    definition = world.definition
    tools = (
        [
            WorldTool(tool.name, tool.description, tool.parameters, not definition.is_write(tool.name), tool.route)
            for tool in definition.tools
        ]
        if definition
        else []
    )
    return WorldDetail(
        world_id=world.id,
        project_id=world.project_id,
        key=definition.key if definition else None,
        name=definition.name if definition else ERASED,
        version=world.version,
        archived=not world.active,
        definition=document_of(definition) if definition else None,
        tools=tools,
        tables=definition.table_sizes if definition else {},
        created_at=iso(world.created_on),
        updated_at=iso(world.modified_on),
    )
