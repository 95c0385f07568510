"""Whether a connection's settings can be used. They are read by the same code that a run reads them with."""

from typing import Any

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.protocol import ProtocolSpec
from domain.agents.connections.secrets import refuse_masked
from domain.agents.connections.settings import read_settings


def validate(spec: ProtocolSpec[Any], config: ConnectionConfig) -> None:
    """Raises Invalid, naming the field as the API does. The config must have its secrets in the clear."""
    spec.read_messages(config, read_settings(config, spec).endpoint)
    refuse_masked(config, spec)
