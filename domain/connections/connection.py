"""An agent connection. Its secrets are in the vault, and its events only say where they go."""

from dataclasses import dataclass

from domain.aggregates import Listing, Resource
from domain.connections.config import ConnectionConfig, Place, Protocol
from domain.events import ERASED, Creation, private

NO_CONFIG = ConnectionConfig(base_url=ERASED)


@dataclass(frozen=True)
class SecretRef:
    place: Place
    ref: str


class ConnectionCreated(Creation):
    TOPIC = "connection.created"
    project_id: str
    protocol: Protocol
    name: str = private(default=ERASED)
    description: str | None = private(default=None)
    config: ConnectionConfig = private(default=NO_CONFIG)
    secrets: tuple[SecretRef, ...] = private(default=())


class Connection(Resource):
    TOPIC = "connection"
    NOUN = "agent connection"
    project_id: str
    protocol: Protocol
    name: str
    description: str | None
    config: ConnectionConfig
    secrets: tuple[SecretRef, ...]
    active: bool = True

    def listing(self) -> Listing:
        return Listing(active=self.active, facets=(("protocol", self.protocol),))
