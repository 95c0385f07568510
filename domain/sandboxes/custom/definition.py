"""A world as its author described it, apart from its data. These shapes are stored: fields are only ever added."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from fnmatch import fnmatchcase
from typing import Any

from domain.agents.connections.config import ConnectionConfig
from domain.sandboxes.custom.upstreams import Upstream
from domain.sandboxes.state import Tables


@dataclass(frozen=True)
class Answer:
    """A canned answer, for the calls that have the arguments in `when`. It is a refusal if it has an `error`."""

    when: dict[str, Any]
    result: Any = None
    error: str | None = None


@dataclass(frozen=True, kw_only=True)
class ToolDefinition:
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema."""
    line: int | None = None
    """Where its function begins. None for a tool without code."""
    route: str | None = None
    """Such as `POST /orders/{order_id}/cancel`."""
    answers: tuple[Answer, ...] = ()
    upstream: str | None = None
    """Which of the world's `upstreams` its calls are forwarded to."""
    mcp_name: str | None = None
    """The name that the world's MCP server gives it."""
    read_only_hint: bool = False
    """The MCP server says that it changes nothing."""


@dataclass(frozen=True, kw_only=True)
class WorldDefinition:
    """Made by `parse_world`, which validates every field."""

    key: str
    name: str
    description: str | None = None
    now: datetime | None = None
    """The time that tools see. Without it they see the time at which the attempt began."""
    code: str = ""
    code_file: str = "tools.py"
    """The name that errors give the code."""
    read_only: tuple[str, ...] = ()
    tools: tuple[ToolDefinition, ...]
    written_tools: dict[str, Any]
    """The document's `tools`, which say only what the code does not. They have no `forward`, which may hold secrets."""
    upstreams: dict[str, Upstream] = field(default_factory=dict)
    """The servers that tools are forwarded to, by their place in the document."""
    table_sizes: dict[str, int]
    data_digest: str
    """Shows whether a new version has the same data, which is then not stored again."""

    @property
    def substance(self) -> "WorldDefinition":
        """Two versions set the same test if these are equal. A new secret for the same server changes nothing."""
        upstreams = {place: replace(each, secrets=()) for place, each in self.upstreams.items()}
        return replace(self, name="", code_file="", upstreams=upstreams)

    def is_write(self, tool: str) -> bool:
        is_hinted = any(each.read_only_hint and each.name == tool for each in self.tools)
        return not (is_hinted or any(fnmatchcase(tool, pattern) for pattern in self.read_only))


@dataclass(frozen=True)
class ParsedWorld:
    definition: WorldDefinition
    tables: Tables
    data: str
    """The tables as JSON, as they are stored."""
    upstreams: dict[str, ConnectionConfig] = field(default_factory=dict, repr=False)
    """The request to each of the definition's `upstreams`, with its secrets in the clear."""
