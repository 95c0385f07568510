"""Agent connections. Secrets go to the vault on the way in, and are masked on the way out."""

from dataclasses import dataclass, replace

from application.access import Caller, Permission, changing, reading
from application.idempotency import Created, once, replayed
from application.organizations import organization_of
from application.ports.agents import Target
from application.ports.store import Query, Reader
from application.services import Services
from domain.aggregates import new_id
from domain.connections.config import ConnectionConfig, Place, Protocol
from domain.connections.connection import Connection, ConnectionCreated, SecretRef
from domain.connections.secrets import mask, reveal, split_secrets
from domain.connections.validation import validate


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
    with reading(services, caller, Permission.WRITE) as log:
        allow_private = organization_of(log).allow_private_agents
    validate(protocol, config)
    services.agents.check_addresses(Target(protocol, config, allow_private))
    stored, secrets = split_secrets(config)
    request = once(caller, idempotency_key, "connection", name, stored.base_url)
    with changing(services, caller) as tx:
        if earlier := replayed(tx, Connection, request):
            return earlier.map(lambda connection: masked(tx, connection))
        connection = Connection.begin(
            new_id(),
            ConnectionCreated,
            project_id=caller.project(),
            protocol=protocol,
            name=name,
            description=description,
            config=stored,
            secrets=tuple(SecretRef(place, tx.keep(secret)) for place, secret in secrets.items()),
        )
        tx.add(connection, once=request)
        return Created(masked(tx, connection))


def read_connection(services: Services, caller: Caller, id: str) -> MaskedConnection:
    with reading(services, caller) as log:
        return masked(log, caller.find(log, Connection, id))


def list_connections(services: Services, caller: Caller, query: Query) -> list[MaskedConnection]:
    with reading(services, caller) as log:
        found = log.search(Connection, replace(query, project_id=caller.project()))
        return [masked(log, connection) for connection in found.items]


def masked(log: Reader, connection: Connection) -> MaskedConnection:
    return MaskedConnection(connection, mask(connection.config, _secrets(log, connection)))


def target_of(log: Reader, connection: Connection) -> Target:
    config = reveal(connection.config, _secrets(log, connection))
    return Target(connection.protocol, config, organization_of(log).allow_private_agents)


def _secrets(log: Reader, connection: Connection) -> dict[Place, str]:
    return {secret.place: log.reveal(secret.ref) for secret in connection.secrets}
