"""A grading and its results, as `/v1` shows them."""

from msgspec import field

from application.gradings.naming import NamedGrade
from application.gradings.reading import GradingProgress
from domain.common.events import ERASED
from domain.common.verdicts import Verdict
from domain.gradings.grading import GradingStatus
from interface.views.base import Id, Time, View


class GradingCounts(View):
    passed: int = field(name="pass")
    failed: int = field(name="fail")
    inconclusive: int
    total: int
    """How many conversations have been graded."""


class GradingDetail(View):
    grading_id: Id
    project_id: Id
    number: int
    status: GradingStatus
    verdict: Verdict | None
    """Null until the grading has ended."""
    reason: str | None
    """What the counts alone do not say, such as that rows were refused."""
    policy_id: Id
    policy_version: int
    policy_key: str
    policy_name: str
    run_ids: list[Id]
    start: Time | None = field(name="from")
    end: Time | None = field(name="to")
    import_id: Id | None
    planned: int
    """How many conversations there are to grade."""
    refused_rows: int
    counts: GradingCounts
    model_judged: bool
    """True if any result rests on a model's judgement."""
    unmatched_tools: list[str]
    """The tools that the policy names, and that no conversation graded so far has had. They may be misspelt."""
    created_at: Time
    created_by: str
    finished_at: Time | None


class GradedCheck(View):
    name: str
    expected: str
    observed: str
    turn: int | None
    """The turn at fault, counted from 1."""
    call: int | None
    """The call at fault, counted from 1 through the whole conversation."""
    model_judged: bool


class GradingResult(View):
    id: str
    """The attempt's id, or the id that an imported conversation had in its file."""
    name: str
    """The case's name, or else the same as `id`."""
    verdict: Verdict
    original_verdict: Verdict | None
    """The attempt's verdict in its run. Null for an imported conversation."""
    failed_checks: list[GradedCheck]
    undecided_checks: list[GradedCheck]
    reason: str | None
    run_id: Id | None
    run_number: int | None
    attempt_no: int | None
    case_id: Id | None
    conversation_id: Id | None
    """Testigo's id of an imported conversation."""
    model_judged: bool
    erased: bool
    """True if the conversation was erased after it was graded. The verdict stays, and all that quoted it is gone."""


def grading_detail(progress: GradingProgress) -> GradingDetail:
    grading = progress.grading
    return GradingDetail.of(
        grading,
        grading_id=grading.id,
        policy_id=grading.policy.id,
        policy_version=grading.policy.version,
        policy_key=progress.policy.key or ERASED,
        policy_name=progress.policy.name,
        counts=GradingCounts.of(progress.counts),
        model_judged=progress.counts.model_judged > 0,
        unmatched_tools=progress.unmatched_tools,
    )


def grading_result(named: NamedGrade) -> GradingResult:
    grade = named.grade

    def checks(verdict: Verdict) -> list[GradedCheck]:
        return [GradedCheck.of(each) for each in grade.unmet or () if each.verdict is verdict]

    return GradingResult.of(
        grade,
        id=grade.own_id or grade.graded_id,
        name=named.name,
        run_number=named.run_number,
        attempt_no=named.attempt_no,
        failed_checks=checks(Verdict.FAIL),
        undecided_checks=checks(Verdict.INCONCLUSIVE),
        erased=grade.unmet is None,
    )
