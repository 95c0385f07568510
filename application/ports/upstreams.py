"""Reaching the team's own servers, which a world forwards tools to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from application.ports.agents import Target
from domain.agents.connections.scrubbing import Scrubber
from domain.sandboxes.custom.running import ToolResult
from domain.sandboxes.custom.upstreams import ListedTool


@dataclass(frozen=True)
class ForwardedCall:
    target: Target
    mcp_name: str | None
    """The tool's name, if the target is an MCP server."""
    arguments: Mapping[str, Any]
    attempt_id: str | None
    """None when a user tries the tool."""
    scrubber: Scrubber = field(repr=False)
    """Knows the secrets that the server may echo."""


class Upstreams(Protocol):
    """Both methods block, for no longer than the target's timeout. Nothing that they give or raise holds a secret."""

    def list_tools(self, target: Target) -> Sequence[ListedTool]:
        """Raises ToolFailed."""

    def send(self, call: ForwardedCall) -> ToolResult:
        """Sends the call once. Raises ToolRefused or ToolFailed."""
