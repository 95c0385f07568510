"""Evaluations and their reports."""

from collections import defaultdict
from statistics import fmean
from typing import Any

from application.evaluations import evaluators, links, reading, starting
from application.evaluations.reading import evaluation_has_ended
from domain.common.clock import iso
from domain.evaluations.reports import Language
from interface.api.public.evaluations import EvaluationTerms
from interface.api.public.reports import ReportLanguage
from interface.mcp.answers import AGENT_TEXT, Answer, answer, few, pick
from interface.mcp.tool import MAX_ROWS, ById, Call, Effect, Idempotent, Tools, WithOffset, WithWait
from interface.views.evaluations import EvaluationScore, evaluation_detail, evaluation_summary, evaluator_summary
from interface.web.inputs import Id
from interface.web.problems import PUBLIC_API

tool = Tools()

_BRIEFLY = (
    "id status result error_message passed overall_score pass_rate total_cases passed_cases failed_cases unscored_cases"
)


class StartEvaluation(EvaluationTerms, Idempotent):
    test_run_id = Id(required=True)


class OfRun(WithOffset):
    test_run_id = Id(required=True)


@tool(Effect.READS, WithOffset)
def list_evaluators(call: Call, offset: int) -> Answer:
    """List the evaluators that can score a run's replies. One with a blockedReason cannot be used."""
    offers = evaluators.list_evaluators(call.services, call.caller)
    shown = [pick(evaluator_summary(offer), "id slug description kind blocked_reason") for offer in offers]
    return few("data", shown, offset, MAX_ROWS)


@tool(Effect.CALLS_MODEL, StartEvaluation)
def start_evaluation(call: Call, test_run_id: str, idempotency_key: str | None = None, **terms: Any) -> Answer:
    """Score a completed run. Without evaluatorIds, every usable evaluator scores it.

    Those of the kind "ai" send the conversations to the organisation's model provider.
    """
    asked = starting.EvaluationRequest(**terms)
    started = starting.start_evaluation(call.services, call.caller, test_run_id, asked, idempotency_key)
    advice = "Call get_evaluation with waitSeconds."
    return pick(evaluation_summary(started.value), "id status", idempotent=started.replayed or None, next=advice)


@tool(Effect.READS, OfRun)
def list_evaluations(call: Call, test_run_id: str, offset: int) -> Answer:
    """List a run's evaluations, newest first."""
    found = reading.list_evaluations(call.services, call.caller, test_run_id)
    return few("data", [pick(evaluation_summary(each), _BRIEFLY) for each in found], offset, MAX_ROWS)


@tool(Effect.READS, WithWait, busy=lambda call, id: not evaluation_has_ended(call.services, call.caller, id))
def get_evaluation(call: Call, id: str, offset: int) -> Answer:
    """Read an evaluation: its result, each evaluator's mean, and ten of the cases that failed, lowest score first.

    The result "not_scored" means that Testigo or the model provider gave no scores. It says nothing about the agent.
    """
    evaluation = evaluation_detail(reading.read_evaluation(call.services, call.caller, id))
    by_evaluator: dict[str, list[EvaluationScore]] = defaultdict(list)
    why: dict[str, str] = {}
    for score in evaluation.scores:
        by_evaluator[score.evaluator_slug].append(score)
        if not score.passed:
            why.setdefault(score.test_case_id, f"{score.evaluator_slug}: {score.explanation or score.score}")
    failed = sorted((case for case in evaluation.cases if not case.passed), key=lambda case: case.score or 0)
    rows: dict[str, list[Answer]] = defaultdict(list)
    for case in failed:
        rows[case.standing].append(
            pick(case, "name score", case_id=case.test_case_id, reason=why.get(case.test_case_id))
        )
    return (
        pick(evaluation, f"{_BRIEFLY} scores_completed scores_total", test_run_id=evaluation.execution_id)
        | few("evaluators", [_overall(slug, scores) for slug, scores in by_evaluator.items()], most=MAX_ROWS)
        | few("failures", rows["failed"], offset)
        | (few("inconclusive", rows["inconclusive"], offset) if rows["inconclusive"] else {})
        | answer(note=AGENT_TEXT if failed else None)
    )


@tool(Effect.ADDS, ById, ReportLanguage)
def get_report_link(call: Call, id: str, lang: Language) -> Answer:
    """Make a link to the PDF report of a completed evaluation. For an hour, anyone who has it can download it."""
    link = links.issue_link(call.services, call.caller, id, lang)
    return answer(url=f"{call.own_url}{PUBLIC_API}/downloads/{link.token}", expires_at=iso(link.expires_at))


def _overall(slug: str, scores: list[EvaluationScore]) -> Answer:
    given = [each.score for each in scores if each.score is not None]
    return answer(
        slug=slug,
        mean=round(fmean(given), 4) if given else None,
        passed=sum(each.passed for each in scores),
        erred=len(scores) - len(given) or None,
        total=len(scores),
    )
