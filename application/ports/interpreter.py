"""Running the code of a team's world, and of its `python` checks."""

from typing import Protocol

from domain.cases.python_checks import CheckRun
from domain.checks.functions import CheckFunction
from domain.sandboxes.custom.definition import WorldDefinition
from domain.sandboxes.custom.running import ToolResult, ToolRun


class Interpreter(Protocol):
    """Every method blocks. One organisation's code does not hold up another's."""

    def load(self, organization_id: str, world: WorldDefinition) -> None:
        """Runs the code's top level. Raises Invalid, with the file and the line, if that fails.

        Raises Misconfigured if the interpreter cannot be started.
        """

    def run(self, organization_id: str, run: ToolRun) -> ToolResult:
        """Raises ToolRefused or ToolFailed."""

    def load_check(self, organization_id: str, function: CheckFunction) -> None:
        """As `load`, for the code of a check."""

    def run_check(self, organization_id: str, run: CheckRun) -> tuple[bool, str]:
        """Whether it passed, and the reason if it gave one. Raises NotDecided."""
