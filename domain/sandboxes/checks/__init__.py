"""The checks on conduct, which work in every world."""

from collections.abc import Callable

from domain.checks.registry import by_name
from domain.sandboxes.checks import calls, solution, state
from domain.sandboxes.checks.base import ConductCheck
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.placeholders import filled_check
from domain.sandboxes.stage import Stage

CONDUCT_CHECKS = by_name(*solution.TYPES, *calls.TYPES, *state.TYPES)


def conduct_checks(
    definition: ScenarioDefinition, stage: Stage, named: Callable[[str], str] = str
) -> dict[int, ConductCheck]:
    """By their places in the scenario, with this stage's ids and dates filled in."""
    return {
        index: CONDUCT_CHECKS[check["type"]].judge(filled_check(check, stage, f"checks[{index}]"), named)
        for index, check in enumerate(definition.checks)
        if check["type"] in CONDUCT_CHECKS
    }
