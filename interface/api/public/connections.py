"""/api/v1/public/agent-connections"""

from typing import Any

from marshmallow import fields, validate

from application import connections
from application.idempotency import Created
from application.ports.store import Query
from domain.connections.config import ConnectionConfig, Protocol
from interface.api.context import caller, idempotency_key, services
from interface.api.inputs import Id, PublicInput, name_field, note_field
from interface.api.problems import PUBLIC_API
from interface.api.routes import Routes
from interface.views.connections import (
    AgentConnectionDetail,
    AgentConnectionSummary,
    connection_detail,
    connection_summary,
)

route = Routes("Agent connections", f"{PUBLIC_API}/agent-connections")


class CreateConnection(PublicInput):
    project_id = Id()
    name = name_field(required=True)
    description = note_field()
    protocol = fields.Enum(Protocol, by_value=fields.String, required=True)
    base_url = fields.String(required=True, validate=validate.Length(1, 4000))
    environment = name_field()
    auth_config = fields.Dict(required=True)
    message_config = fields.Dict(required=True)
    pre_chat_config = fields.Dict(allow_none=True)
    post_chat_config = fields.Dict(allow_none=True)
    template_vars = fields.Dict(allow_none=True)
    environments = fields.Dict(allow_none=True)


class ConnectionFilters(PublicInput):
    project_id = Id()
    protocol = fields.Enum(Protocol, by_value=fields.String)
    is_active = fields.Boolean(load_default=True)


@route("GET", "", query=ConnectionFilters)
def list_agent_connections(is_active: bool, protocol: Protocol | None = None) -> list[AgentConnectionSummary]:
    """List connections, newest first"""
    query = Query(active=is_active, facets={"protocol": [protocol]} if protocol else {})
    return [connection_summary(each) for each in connections.list_connections(services(), caller(), query)]


@route("POST", "", body=CreateConnection, status=201, refusals=(409,))
def create_agent_connection(
    name: str, protocol: Protocol, description: str | None = None, **config: Any
) -> Created[AgentConnectionDetail]:
    """Add a connection

    Send secrets in the clear. They are encrypted, and only ever shown masked.
    """
    return connections.create_connection(
        services(),
        caller(),
        name=name,
        protocol=protocol,
        description=description,
        config=ConnectionConfig(**config),
        idempotency_key=idempotency_key(),
    ).map(connection_detail)


@route("GET", "/<id>")
def get_agent_connection(id: str) -> AgentConnectionDetail:
    """Read a connection, with its secrets masked"""
    return connection_detail(connections.read_connection(services(), caller(), id))
