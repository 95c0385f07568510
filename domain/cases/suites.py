"""A suite: an ordered set of test cases."""

from collections.abc import Sequence

from domain.cases.ordering import Member, admit, joined, without
from domain.common.aggregates import Deletion, Listing, Resource, Restoration
from domain.common.errors import Conflict
from domain.common.events import ERASED, Creation, Event, private, shared_fields


@shared_fields
class _SuiteDetails:
    name: str = private(default=ERASED)
    description: str | None = private(default=None)
    tags: tuple[str, ...] = private(default=())


class SuiteCreated(_SuiteDetails, Creation):
    TOPIC = "suite.created"
    project_id: str


class SuiteUpdated(_SuiteDetails, Event):
    TOPIC = "suite.updated"


class SuiteDeleted(Deletion):
    TOPIC = "suite.deleted"


class SuiteRestored(Restoration):
    TOPIC = "suite.restored"


class CasesAdded(Event):
    TOPIC = "suite.cases_added"
    members: tuple[Member, ...]

    def apply(self, suite: "Suite") -> None:
        suite.members = joined(suite.members, self.members)


class CaseRemoved(Event):
    TOPIC = "suite.case_removed"
    case_id: str

    def apply(self, suite: "Suite") -> None:
        suite.members = without(suite.members, self.case_id)


class Suite(_SuiteDetails, Resource):
    TOPIC = "suite"
    NOUN = "test suite"
    project_id: str
    members: tuple[Member, ...] = ()
    active: bool = True

    def set_active(self, active: bool) -> None:
        if active != self.active:
            self.emit(SuiteRestored if active else SuiteDeleted)

    def add(self, case_ids: Sequence[str], sort_order: int | None) -> tuple[Member, ...]:
        if not self.active:
            raise Conflict("The test suite has been deleted. Restore it with isActive: true.")
        added = admit(self.members, case_ids, sort_order, self.NOUN)
        self.emit(CasesAdded, members=added)
        return added

    def remove(self, case_id: str) -> None:
        if any(member.target_id == case_id for member in self.members):
            self.emit(CaseRemoved, case_id=case_id)

    def listing(self) -> Listing:
        facets = *(("tag", tag) for tag in self.tags), *(("case", member.target_id) for member in self.members)
        return Listing(active=self.active, facets=facets, text=f"{self.name}\n{self.description or ''}")
