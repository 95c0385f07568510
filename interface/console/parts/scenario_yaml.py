"""Converting a scenario to and from the YAML in its editor."""

from typing import Any

from application.cases.world_versions import ProjectWorlds
from domain.cases.scenario_parsing import parse_scenario
from domain.sandboxes.definition import ScenarioDefinition
from interface.console.parts.authoring import document_of
from interface.console.parts.yaml_text import reading_yaml, yaml_of
from interface.web.context import caller, services
from interface.wording.language import _

EXAMPLE = """\
key: goodwill_late_parcel
name: Credit for a late parcel
customer: me
mandate: You may give up to €10 of credit for a late delivery. Refund nothing.
account:
  customers:
    me: {name: A customer, email: customer@example.com}
  charges:
    order: {customer: me, amount: 4200, currency: eur, created: -9d}
turns:
  - "My parcel (payment {{order}}) was due on {{date:-5d}} and came today. Could I have €5 of credit?"
checks:
  - {name: credit_given, type: credit, amount: 500}
"""


def example_in(world: str) -> str:
    outcome = {"name": "outcome", "type": "solution", "calls": []}
    turns = [_("Write here what the customer asks for.")]
    return yaml_of(
        {"key": f"{world}_new", "name": _("New scenario"), "world": world, "turns": turns, "checks": [outcome]}
    )


def text_of(definition: ScenarioDefinition) -> str:
    return yaml_of({name: value for name, value in document_of(definition).items() if value})


def read_text(text: str, field: str) -> dict[str, Any]:
    """Fills in every default, so that a part deleted from the text is also deleted from the scenario."""
    worlds = ProjectWorlds(services(), caller().organization_id, caller().project())
    with reading_yaml(text, field) as document:
        return document_of(parse_scenario(document, worlds=worlds))
