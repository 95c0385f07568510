"""Agent connections. Secrets go to the vault on the way in, and are masked on the way out."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from application.common.access import Caller, changing, changing_as_read, reading
from application.common.idempotency import Created, once, replayed
from application.common.secrets import read_secrets, store_secrets
from application.common.services import Services
from application.identity.organizations import allows_private, organization_of
from application.ports.agents import Target
from application.ports.store import Query, Reader
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.connection import Connection, ConnectionCreated, ConnectionUpdated
from domain.agents.connections.protocol import ProtocolSpec
from domain.agents.connections.secrets import mask, reveal, split_secrets
from domain.agents.connections.settings import validate
from domain.agents.connections.unmasking import restore_masked
from domain.common.aggregates import new_id
from domain.common.errors import Invalid
from domain.runs.run import Run


@dataclass(frozen=True)
class MaskedConnection:
    connection: Connection
    config: ConnectionConfig


def create_connection(
    services: Services,
    caller: Caller,
    *,
    name: str,
    protocol: Protocol,
    config: ConnectionConfig,
    description: str | None = None,
    idempotency_key: str | None = None,
) -> Created[MaskedConnection]:
    _check(services, caller, protocol, config)
    spec = services.agents.spec_of(protocol)
    request = once(caller, idempotency_key, "connection", name, split_secrets(config, spec)[0].base_url)
    with changing(services, caller) as tx:
        if earlier := replayed(tx, Connection, request):
            return earlier.map(lambda connection: masked(tx, connection, services.agents.spec_of))
        stored, secrets = store_secrets(tx, config, spec)
        connection = Connection.begin(
            new_id(),
            ConnectionCreated,
            project_id=caller.project(),
            protocol=protocol,
            name=name,
            description=description,
            config=stored,
            secrets=secrets,
        )
        tx.add(connection, once=request)
        return Created(masked(tx, connection, services.agents.spec_of))


def update_connection(
    services: Services, caller: Caller, id: str, changes: Mapping[str, Any], active: bool | None = None
) -> MaskedConnection:
    """`changes` has the name, the description, and fields of the config."""
    words = {name: changes[name] for name in ("name", "description") if name in changes}
    settings = {name: value for name, value in changes.items() if name not in words}
    spec_of = services.agents.spec_of

    def merge(connection: Connection) -> ConnectionConfig | None:
        if not settings:
            return None
        with reading(services, caller) as log:
            shown, stored = masked(log, connection, spec_of).config, target_of(log, connection).config
        config = restore_masked(replace(shown, **settings), stored, spec_of(connection.protocol))
        _check(services, caller, connection.protocol, config)
        return config

    with changing_as_read(services, caller, Connection, id, merge) as (tx, connection, config):
        if config:
            words["config"], words["secrets"] = store_secrets(
                tx, config, spec_of(connection.protocol), connection.secrets
            )
        connection.amend(ConnectionUpdated, words)
        connection.set_active(connection.active if active is None else active)
        tx.add(connection)
        return masked(tx, connection, services.agents.spec_of)


def delete_connection(services: Services, caller: Caller, id: str) -> None:
    update_connection(services, caller, id, {}, active=False)


def read_connection(services: Services, caller: Caller, id: str) -> MaskedConnection:
    with reading(services, caller) as log:
        return masked(log, caller.find(log, Connection, id), services.agents.spec_of)


def list_connections(services: Services, caller: Caller, query: Query) -> list[MaskedConnection]:
    with reading(services, caller) as log:
        found = caller.search(log, Connection, query)
        return [masked(log, connection, services.agents.spec_of) for connection in found.items]


def masked(log: Reader, connection: Connection, spec_of: Callable[[Protocol], ProtocolSpec[Any]]) -> MaskedConnection:
    config = mask(connection.config, read_secrets(log, connection.secrets), spec_of(connection.protocol))
    return MaskedConnection(connection, config)


def target_of(log: Reader, connection: Connection) -> Target:
    config = reveal(connection.config, read_secrets(log, connection.secrets))
    return Target(connection.protocol, config, organization_of(log).allow_private_agents)


def target_of_run(log: Reader, run: Run) -> Target:
    """The connection as the run froze it, in the plan's environment if the connection has one of that name."""
    target = target_of(log, log.load_all(Connection, [run.connection])[0])
    if run.environment in (target.config.environments or {}):
        target = replace(target, config=replace(target.config, environment=run.environment or ""))
    variables = log.reveal_if_kept(run.runtime_vars_ref) if run.runtime_vars_ref else None
    return replace(target, allow_private=target.allow_private or run.local, runtime_vars=json.loads(variables or "{}"))


def _check(services: Services, caller: Caller, protocol: Protocol, config: ConnectionConfig) -> None:
    allow_private = allows_private(services, caller)
    if protocol is Protocol.CLIENT:
        raise Invalid("protocol", "An agent that the client runs is described in a CI file, and changed only there.")
    validate(services.agents.spec_of(protocol), config)
    services.agents.check_addresses(Target(protocol, config, allow_private))
