"""A project. An API key sees only the project that it belongs to."""

from domain.common.aggregates import Listing, Resource
from domain.common.events import ERASED, Creation, Event, private


class ProjectCreated(Creation):
    TOPIC = "project.created"
    name: str = private(default=ERASED)


class ProjectRenamed(Event):
    TOPIC = "project.renamed"
    name: str = private(default=ERASED)


class DefaultBuildChosen(Event):
    TOPIC = "project.default_build_chosen"
    default_build_id: str


class Project(Resource):
    TOPIC = "project"
    NOUN = "project"
    name: str
    default_build_id: str | None = None

    @property
    def project(self) -> str:
        return self.id

    def choose_default_build(self, build_id: str) -> None:
        self.emit(DefaultBuildChosen, default_build_id=build_id)

    def listing(self) -> Listing:
        return Listing(lookup=self.name.casefold())
