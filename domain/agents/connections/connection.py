"""An agent connection. Its secrets are in the vault, and its events only say where they go."""

from dataclasses import dataclass

from domain.agents.connections.config import ConnectionConfig, Place, Protocol
from domain.agents.conversation import Delivery
from domain.common.aggregates import Listing, Resource
from domain.common.errors import Conflict
from domain.common.events import ERASED, Creation, Event, NoChangeEvent, private

NO_CONFIG = ConnectionConfig(base_url=ERASED)


@dataclass(frozen=True)
class SecretRef:
    place: Place
    ref: str


class ConnectionCreated(Creation):
    TOPIC = "connection.created"
    project_id: str
    protocol: Protocol
    file_key: str | None = None
    name: str = private(default=ERASED)
    description: str | None = private(default=None)
    config: ConnectionConfig = private(default=NO_CONFIG)
    secrets: tuple[SecretRef, ...] = private(default=())


class ConnectionUpdated(Event):
    TOPIC = "connection.updated"
    name: str = private(default=ERASED)
    description: str | None = private(default=None)
    config: ConnectionConfig = private(default=NO_CONFIG)
    secrets: tuple[SecretRef, ...] = private(default=())


class ConnectionDeleted(Event):
    TOPIC = "connection.deleted"

    def apply(self, connection: "Connection") -> None:
        connection.active = False


class ConnectionRestored(Event):
    TOPIC = "connection.restored"

    def apply(self, connection: "Connection") -> None:
        connection.active = True


class ConnectionTested(NoChangeEvent):
    TOPIC = "connection.tested"
    delivery: Delivery
    latency_ms: int


class Connection(Resource):
    TOPIC = "connection"
    NOUN = "agent connection"
    project_id: str
    protocol: Protocol
    file_key: str | None
    name: str
    description: str | None
    config: ConnectionConfig
    secrets: tuple[SecretRef, ...]
    active: bool = True

    def set_active(self, active: bool) -> None:
        if active != self.active:
            self.emit(ConnectionRestored if active else ConnectionDeleted)

    def require_active(self) -> None:
        if not self.active:
            raise Conflict(f"The agent connection {self.id} has been deleted. Restore it with isActive: true.")

    def listing(self) -> Listing:
        return Listing(active=self.active, parent_id=self.file_key, facets=(("protocol", self.protocol),))
