"""Grading recorded conversations by a policy."""

from typing import Any

from marshmallow import fields

from application.gradings import naming, reading, starting
from application.ports.store import Query
from domain.common.verdicts import Verdict
from domain.gradings.grading import MAX_NAMED_RUNS
from interface.mcp.answers import AGENT_TEXT, FEW, Answer, answer, page, pick
from interface.mcp.tool import MAX_WAIT_S, ById, Call, Effect, Idempotent, Paged, Tools, about, ids_field
from interface.views.gradings import GradingResult, grading_detail, grading_result
from interface.web.inputs import Id, one_of, whole_number

tool = Tools()

_BRIEFLY = "grading_id number status verdict reason policy_key policy_version import_id planned counts model_judged"


class StartGrading(Idempotent):
    policy_id = Id(required=True)
    run_ids = ids_field(MAX_NAMED_RUNS)
    start = fields.String(data_key="from", **about("A day, such as 2027-03-03, or a time."))
    end = fields.String(data_key="to", **about("The last day, which is included."))
    import_id = Id(**about("An imported log of conversations."))


class WhenEnded(ById):
    wait_seconds = whole_number(0, MAX_WAIT_S, **about("Wait up to this long for it to end."))


class OfVerdict(ById, Paged):
    verdict = one_of(Verdict)


@tool(Effect.CALLS_MODEL, StartGrading)
def start_grading(call: Call, idempotency_key: str | None = None, **given: Any) -> Answer:
    """Judge recorded conversations by a policy. Give runIds, or from and perhaps to, or importId.

    No agent is called. A policy with a rubric sends the conversations to the organisation's model provider.
    """
    given["start"], given["end"] = starting.parse_period(given.get("start"), given.get("end"))
    started = starting.start_grading(call.services, call.caller, starting.GradingRequest(**given), idempotency_key)
    advice = "Call get_grading with waitSeconds."
    return pick(
        grading_detail(started.value), "grading_id status planned", idempotent=started.replayed or None, next=advice
    )


@tool(Effect.READS, Paged)
def list_gradings(call: Call, **paging: Any) -> Answer:
    """List the project's gradings, newest first."""
    found = reading.list_gradings(call.services, call.caller, Query(**paging))
    return page([pick(grading_detail(each), _BRIEFLY) for each in found.items], found.cursor)


@tool(
    Effect.READS,
    WhenEnded,
    busy=lambda call, id: not reading.read_grading(call.services, call.caller, id).grading.verdict,
)
def get_grading(call: Call, id: str) -> Answer:
    """Read a grading: its verdict, its counts and its first failures. list_grading_results has the rest."""
    grading = grading_detail(reading.read_grading(call.services, call.caller, id))
    failed = naming.list_named_results(call.services, call.caller, id, Query(statuses=[Verdict.FAIL], limit=FEW))
    failures = [_brief(grading_result(each)) for each in failed.items]
    more = answer(
        more_failures=max(0, grading.counts.failed - len(failures)) or None, note=AGENT_TEXT if failures else None
    )
    return pick(grading, _BRIEFLY, unmatched_tools=grading.unmatched_tools or None, failures=failures) | more


@tool(Effect.READS, OfVerdict)
def list_grading_results(call: Call, id: str, verdict: Verdict | None = None, **paging: Any) -> Answer:
    """List a grading's results. Each failed check names its turn and its call, counted from 1."""
    query = Query(statuses=[verdict] if verdict else None, **paging)
    found = naming.list_named_results(call.services, call.caller, id, query).map(grading_result)
    return page([_brief(each) for each in found.items], found.cursor) | answer(note=AGENT_TEXT)


def _brief(result: GradingResult) -> Answer:
    return pick(
        result,
        "id verdict original_verdict run_id conversation_id",
        name=result.name if result.run_id else None,
        imported=result.run_id is None or None,
        model_judged=result.model_judged or None,
        failed_checks=[pick(each) for each in result.failed_checks] or None,
        reason=None if result.failed_checks else result.reason,
    )
