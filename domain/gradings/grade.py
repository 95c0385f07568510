"""One conversation's result in a grading. Each has a stream of its own, so that no aggregate grows with the grading."""

from collections.abc import Mapping
from dataclasses import dataclass

from domain.checks.assessed import Assessment
from domain.common.aggregates import Listing, Resource, derived_id
from domain.common.events import Creation, Meter, private, shared_fields
from domain.common.verdicts import Verdict
from domain.gradings.grading import Counts


def grade_id(grading_id: str, graded_id: str) -> str:
    """A conversation cannot get two grades in one grading. The ids of a grading are neighbours in an index."""
    return grading_id[:13] + derived_id(grading_id, graded_id)[13:]


@dataclass(frozen=True)
class UnmetCheck:
    """A check that failed, or that could not be decided."""

    name: str
    verdict: Verdict
    expected: str
    observed: str
    turn: int | None = None
    call: int | None = None
    model_judged: bool = False


@shared_fields
class _GradeFields:
    project_id: str
    grading_id: str
    verdict: Verdict
    so_far: Counts
    """The grading's counts with this grade. The last grade therefore tells how far the grading has come."""
    checker: int
    run_id: str | None = None
    case_id: str | None = None
    attempt_id: str | None = None
    original_verdict: Verdict | None = None
    conversation_id: str | None = None
    model_judged: bool = False
    tokens: int = 0
    unmatched: tuple[int, ...] = ()
    """The tools of the policy that no conversation so far has had, by their place among those that it names."""
    own_id: str | None = private(default=None)
    """The id that an imported conversation had in its file."""
    reason: str | None = private(default=None)
    unmet: tuple[UnmetCheck, ...] | None = private(default=None)
    """None once it has been erased."""
    assessments: tuple[Assessment, ...] = private(default=())

    @property
    def graded_id(self) -> str:
        return self.attempt_id or self.conversation_id or ""


class GradeGiven(_GradeFields, Creation):
    TOPIC = "grade.given"

    def consumes(self) -> Mapping[Meter, int]:
        return {Meter.TOKENS: self.tokens} if self.tokens else {}


class Grade(_GradeFields, Resource):
    TOPIC = "grade"
    NOUN = "grade"

    @property
    def subject(self) -> str:
        """A grade quotes what it graded, and so is erased with it."""
        return self.run_id or self.graded_id

    def listing(self) -> Listing:
        return Listing(status=self.verdict, parent_id=self.grading_id)
