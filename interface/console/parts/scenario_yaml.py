"""Converting a scenario to and from the YAML in its editor."""

import re
from typing import Any

import yaml

from application.cases.world_versions import ProjectWorlds
from domain.cases.scenario_parsing import parse_scenario
from domain.common.errors import Invalid
from domain.sandboxes.definition import ScenarioDefinition
from infrastructure.files.yaml_files import read_yaml
from interface.console.parts.authoring import document_of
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


class _Writer(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        """Quotes a string that would otherwise be read back as a number, or with its line breaks changed."""
        risky = re.search(r"[\x85\u2028\u2029]|\A-?\d+\.\d+[eE]\d+\Z", data)
        return self.represent_scalar("tag:yaml.org,2002:str", data, '"' if risky else "|" if "\n" in data else None)


_Writer.add_representer(str, _Writer.represent_str)


def text_of(definition: ScenarioDefinition) -> str:
    document = {name: value for name, value in document_of(definition).items() if value}
    return yaml.dump(document, Dumper=_Writer, sort_keys=False, allow_unicode=True, width=10**6)


def read_text(text: str, field: str) -> dict[str, Any]:
    """Fills in every default, so that a part deleted from the text is also deleted from the scenario."""
    try:
        document = read_yaml(text.encode())
    except Invalid as invalid:
        raise Invalid(field, invalid.detail) from None
    worlds = ProjectWorlds(services(), caller().organization_id, caller().project())
    try:
        return document_of(parse_scenario(document, worlds=worlds))
    except Invalid as invalid:
        line = _line_of(invalid.field, text)
        raise Invalid(
            field, _("Line {line}, {problem}", line=line, problem=invalid.detail) if line else invalid.detail
        ) from None


def _line_of(place: str, text: str) -> int | None:
    """Returns the line of a path such as `checks[0].amount`, or of its nearest parent that is in the text."""
    node, line = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)), None
    for step in re.findall(r"[^.\[\]]+", place):
        children = {}
        if isinstance(node, yaml.MappingNode):
            children = {key.value: (key, value) for key, value in node.value}
        elif isinstance(node, yaml.SequenceNode):
            children = {str(index): (item, item) for index, item in enumerate(node.value)}
        if step not in children:
            break
        start, node = children[step]
        line = start.start_mark.line + 1
    return line
