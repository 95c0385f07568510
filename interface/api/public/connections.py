"""/api/v1/public/agent-connections"""

from typing import Any

from marshmallow import fields, validate

from application.agents import connections
from application.agents.smoke_tests import smoke_test
from application.common.idempotency import Created
from application.ports.store import Query
from domain.agents.connections.config import ConnectionConfig, Protocol
from interface.api.routes import Routes
from interface.views.connections import (
    AgentConnectionDetail,
    AgentConnectionSummary,
    SmokeTestResult,
    connection_detail,
    connection_summary,
    smoke_test_result,
)
from interface.web.context import caller, idempotency_key, services
from interface.web.inputs import Flag, Id, Patch, PublicInput, name_field, note_field, one_of
from interface.web.problems import PUBLIC_API

route = Routes("Agent connections", f"{PUBLIC_API}/agent-connections")


class ConnectionFields(PublicInput):
    description = note_field()
    environment = name_field()
    pre_chat_config = fields.Dict(allow_none=True)
    post_chat_config = fields.Dict(allow_none=True)
    template_vars = fields.Dict(allow_none=True)
    environments = fields.Dict(allow_none=True)


class CreateConnection(ConnectionFields):
    project_id = Id()
    name = name_field(required=True)
    protocol = one_of(Protocol, required=True)
    base_url = fields.String(required=True, validate=validate.Length(1, 4000))
    auth_config = fields.Dict(required=True)
    message_config = fields.Dict(required=True)


class UpdateConnection(ConnectionFields, Patch):
    name = name_field()
    base_url = fields.String(validate=validate.Length(1, 4000))
    auth_config = fields.Dict()
    message_config = fields.Dict()
    is_active = Flag()


class TestConnection(PublicInput):
    runtime_vars = fields.Dict()


class ConnectionFilters(PublicInput):
    project_id = Id()
    protocol = one_of(Protocol)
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


@route("PATCH", "/<id>", body=UpdateConnection, refusals=(409,))
def update_agent_connection(id: str, is_active: bool | None = None, **changes: Any) -> AgentConnectionDetail:
    """Change a connection

    A blob that is given replaces the stored one whole. A masked secret stands for the stored one, unless the change
    would send it to a new host.
    """
    return connection_detail(connections.update_connection(services(), caller(), id, changes, is_active))


@route("DELETE", "/<id>")
def delete_agent_connection(id: str) -> None:
    """Delete a connection. `isActive: true` restores it"""
    connections.delete_connection(services(), caller(), id)


@route("POST", "/<id>/test", body=TestConnection, refusals=(409,))
def test_agent_connection(id: str, runtime_vars: dict[str, Any] | None = None) -> SmokeTestResult:
    """Send the agent one message, and wait for its reply

    Once a minute, for each connection and key.
    """
    return smoke_test_result(smoke_test(services(), caller(), id, runtime_vars or {}))
