"""The code that a CI file has `testigo run` start on its own machine. No program is stored, or sent to a server."""

from dataclasses import dataclass, field
from pathlib import Path

from domain.agents.connections.urls import Endpoint


@dataclass(frozen=True)
class Function:
    folder: Path
    """The CI file's, in which the process runs."""
    target: str
    """file.py:name or package.module:name."""
    interpreter: str | None
    start_timeout_ms: int


@dataclass(frozen=True)
class Command:
    folder: Path
    words: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class Server:
    folder: Path
    words: tuple[str, ...] = field(repr=False)
    agent: Endpoint
    ready: Endpoint | None
    """Without it, the server is ready once the agent's port is open."""
    start_timeout_ms: int


Program = Function | Command | Server
