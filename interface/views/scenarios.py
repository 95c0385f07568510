"""A scenario, as `/v1` shows it."""

from typing import Any

import msgspec

from domain.cases.scenario import Scenario
from interface.views.base import Id, Time, View


class ScenarioDetail(View):
    scenario_id: Id
    project_id: Id
    template_key: str | None
    name: str
    family: str | None
    version: int
    built_in: bool
    archived: bool
    definition: dict[str, Any] | None
    """The scenario in its file format. Null once erased."""
    created_at: Time
    updated_at: Time


def scenario_detail(scenario: Scenario) -> ScenarioDetail:
    return ScenarioDetail.of(
        scenario,
        scenario_id=scenario.id,
        template_key=scenario.label.key,
        name=scenario.label.name,
        family=scenario.label.family,
        archived=not scenario.active,
        definition=msgspec.to_builtins(scenario.definition),
    )
