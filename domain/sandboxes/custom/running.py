"""What it takes to run one tool, and what comes of it. The code itself runs outside the domain."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from domain.sandboxes.custom.definition import ToolDefinition, WorldDefinition
from domain.sandboxes.state import Change, State


@dataclass(frozen=True)
class ToolRun:
    world: WorldDefinition
    tool: ToolDefinition
    arguments: Mapping[str, Any]
    state: State
    now: datetime
    seed: str
    """For the code's random numbers."""


@dataclass(frozen=True)
class ToolResult:
    value: Any
    changes: tuple[Change, ...] = ()


class ToolRefused(Exception):
    """The tool said no, and changed nothing. The text is for the agent."""


class ToolFailed(Exception):
    """The world's own fault, and never the agent's. The text names the file and the line, if it can."""


RunTool = Callable[[ToolRun], ToolResult]
