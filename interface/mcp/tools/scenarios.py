"""A project's scenarios."""

from typing import Any

from marshmallow import fields

from application.cases import scenarios
from application.ports.store import Query
from domain.cases.scenario import Scenario
from interface.api.v1.scenarios import ScenarioDocument
from interface.mcp.answers import Answer, answer, page, pick, refuse_cut_text
from interface.mcp.tool import ById, Call, Effect, Idempotent, Paged, Tools, file_fields
from interface.views.scenarios import scenario_detail

tool = Tools()


class ScenarioFilters(Paged):
    family = fields.String()
    world = fields.String()


class NewScenario(Idempotent):
    definition = file_fields(ScenarioDocument, "The scenario, with the keys of a scenario file.")


class ChangedScenario(ById):
    changes = file_fields(ScenarioDocument, "The keys to replace, each whole.")


@tool(Effect.READS, ScenarioFilters)
def list_scenarios(call: Call, family: str | None = None, world: str | None = None, **paging: Any) -> Answer:
    """List the scenarios, in which an agent works in a sandbox of some world and is judged by what it did there."""
    query = Query(active=True, facets={} if family is None else {"family": [family]}, **paging)
    found = scenarios.list_scenarios(call.services, call.caller, query, world)
    return page([_briefly(each) for each in found.items], found.cursor)


@tool(Effect.READS, ById)
def get_scenario(call: Call, id: str) -> Answer:
    """Read a scenario with its turns, faults and checks."""
    scenario = scenarios.read_scenario(call.services, call.caller, id)
    return _briefly(scenario, "version built_in archived definition")


@tool(Effect.ADDS, NewScenario)
def create_scenario(call: Call, definition: dict[str, Any], idempotency_key: str | None = None) -> Answer:
    """Add a scenario. Without `world` it is set in billing, where get_scenario gives examples.

    A definition is like {"key": "cancel_pending", "name": "Cancel an order", "world": "shop", "turns": ["Please cancel
    order 1042."], "checks": [{"name": "outcome", "type": "solution", "calls": [{"tool": "cancel_order", "arguments":
    {"order_id": "1042"}}]}]}. The agent must reach the end state that a solution's calls give, and "calls": [] means
    that nothing may change. Other checks are `called` and `not-called` (tool, arguments), `order` (tools), `confirmed`
    (tool, and as value a pattern for the user's message), `state` (check) and reply checks such as `icontains` (value).
    Any write that no check asks for fails the attempt. `state` lays records over the world's, by table and id.
    In place of `turns`, `user` simulates a customer: {"opening", "replies": [{"when": a regex, "say"}]} or {"goal"}.
    """
    document = refuse_cut_text(definition, "definition")
    made = scenarios.create_scenario(call.services, call.caller, document, idempotency_key)
    return _briefly(made.value, "version") | answer(idempotent=made.replayed or None)


@tool(Effect.OVERWRITES, ChangedScenario)
def update_scenario(call: Call, id: str, changes: dict[str, Any]) -> Answer:
    """Give a scenario a new version. Each key that is given, such as `checks`, replaces the old one whole."""
    edited = scenarios.edit_scenario(call.services, call.caller, id, refuse_cut_text(changes, "changes"))
    return _briefly(edited, "version")


def _briefly(scenario: Scenario, more: str = "") -> Answer:
    return pick(scenario_detail(scenario), f"scenario_id template_key name family {more}", world=scenario.own_world)
