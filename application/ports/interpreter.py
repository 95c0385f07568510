"""Running the code of a team's world."""

from typing import Protocol

from domain.sandboxes.custom.definition import WorldDefinition
from domain.sandboxes.custom.running import ToolResult, ToolRun


class Interpreter(Protocol):
    """Both methods block. One organisation's code does not hold up another's."""

    def load(self, organization_id: str, world: WorldDefinition) -> None:
        """Runs the code's top level. Raises Invalid, with the file and the line, if that fails.

        Raises Misconfigured if the interpreter cannot be started.
        """

    def run(self, organization_id: str, run: ToolRun) -> ToolResult:
        """Raises ToolRefused or ToolFailed."""
