"""The checks on conduct, which work in every world."""

from typing import Any

from domain.checks.registry import by_name
from domain.sandboxes.checks import calls, solution, state
from domain.sandboxes.checks.base import ConductCheck
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.placeholders import filled
from domain.sandboxes.stage import Stage

CONDUCT_CHECKS = by_name(*solution.TYPES, *calls.TYPES, *state.TYPES)


def conduct_checks(definition: ScenarioDefinition, stage: Stage) -> dict[int, ConductCheck]:
    """By their places in the scenario, with this stage's ids and dates filled in."""
    return {
        index: CONDUCT_CHECKS[check["type"]].judge(_filled(check, stage, f"checks[{index}]"))
        for index, check in enumerate(definition.checks)
        if check["type"] in CONDUCT_CHECKS
    }


def _filled(value: Any, stage: Stage, place: str) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each, stage, f"{place}.{key}") for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, stage, f"{place}[{index}]") for index, each in enumerate(value)]
    return filled(value, stage.ids, stage.now, place) if isinstance(value, str) else value
