"""A scenario: a case that also has a sandbox."""

from dataclasses import replace

from domain.aggregates import Listing
from domain.cases.case import Case, Label
from domain.errors import Conflict
from domain.events import Creation, Event, private
from domain.scenarios.definition import ScenarioDefinition


class ScenarioCreated(Creation):
    TOPIC = "scenario.created"
    project_id: str
    built_in: bool
    generated: bool = False
    """By the red team, from a seed. It is no part of the project's library, and cannot be edited."""
    definition: ScenarioDefinition | None = private(default=None)


class ScenarioRevised(Event):
    TOPIC = "scenario.revised"
    definition: ScenarioDefinition | None = private(default=None)


class ScenarioArchived(Event):
    TOPIC = "scenario.archived"

    def apply(self, scenario: "Scenario") -> None:
        scenario.archived = True


class Scenario(Case):
    TOPIC = "scenario"
    NOUN = "scenario"
    built_in: bool
    definition: ScenarioDefinition | None
    generated: bool = False
    archived: bool = False

    @property
    def active(self) -> bool:
        return not self.archived and self.definition is not None

    def editable(self) -> ScenarioDefinition:
        if self.generated:
            raise Conflict("A red team scenario cannot be edited: its seed must always give the same one.")
        if self.archived or self.definition is None:
            raise Conflict("An archived scenario cannot be edited. Create it again instead.")
        return self.definition

    def revise(self, definition: ScenarioDefinition) -> None:
        if definition != self.editable():
            self.emit(ScenarioRevised, definition=definition)

    def archive(self) -> None:
        if not self.archived:
            self.emit(ScenarioArchived)

    @property
    def label(self) -> Label:
        if self.definition is None:
            return Label()
        return Label(self.definition.name, self.definition.key, self.definition.family)

    @property
    def substance(self) -> object:
        return self.definition and replace(self.definition, key="", name="", family="", description="")

    def listing(self) -> Listing:
        in_library = self.active and not self.generated
        status = "generated" if self.generated else "library"
        return Listing(in_library, status, lookup=self.label.key, facets=(("family", self.label.family or ""),))
