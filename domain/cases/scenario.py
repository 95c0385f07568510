"""A scenario: a case that also has a sandbox."""

from collections.abc import Iterable
from dataclasses import replace

from domain.cases.case import Case, Label
from domain.common.aggregates import Listing
from domain.common.errors import Conflict
from domain.common.events import Creation, Event, private
from domain.sandboxes.definition import ScenarioDefinition


class ScenarioCreated(Creation):
    TOPIC = "scenario.created"
    project_id: str
    built_in: bool
    generated: bool = False
    """By the red team, from a seed. It is no part of the project's library, and cannot be edited."""
    definition: ScenarioDefinition | None = private(default=None)


class ScenarioRevised(Event):
    TOPIC = "scenario.revised"
    from_library: bool = False
    """A built-in scenario took over a later release's corrections. Nobody edited it."""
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
    from_library: bool = False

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

    @property
    def follows_library(self) -> bool:
        """It is built in, and has never been edited."""
        return self.built_in and self.active and (self.version == 1 or self.from_library)

    def correct(self, library: Iterable[ScenarioDefinition]) -> None:
        """Takes over the library's present definition, unless that would undo someone's edit."""
        for definition in library if self.follows_library else ():
            if definition.key == self.label.key and definition != self.definition:
                self.emit(ScenarioRevised, definition=definition, from_library=True)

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
