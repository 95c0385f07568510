"""Verdicts on what an agent reports. What could not be seen is never a pass, and never the agent's failure."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from domain.agents.connections.scrubbing import Scrubber
from domain.agents.conversation import Delivery, Reply, ReportedCall
from domain.agents.reports import MAX_CALLS, MAX_CONTEXT, MAX_VALUE, report_of
from domain.cases.checks import call_check
from domain.cases.drafting import draft
from domain.cases.reply_case import CaseCreated, CaseType, ReplyCase, Source
from domain.common.actors import Actor, acting
from domain.evaluations import prompts
from domain.evaluations.evaluators import BUILT_IN
from domain.evaluations.sample import Exchange, Sample
from domain.runs.attempt import Try, TurnRecorded
from domain.runs.judging import judge
from domain.runs.reported_calls import reported_history
from domain.runs.results import Ending

NOW = datetime(2026, 1, 1, tzinfo=UTC)
SECRET = "sk-9f8e7d6c5b4a"
PASS, FAIL, UNSURE = "PASS", "FAIL", "INCONCLUSIVE"
FIND, PAY = ReportedCall("find", {"id": 7}), ReportedCall("pay", {"id": 7})
CALLED, NOT_CALLED = {"type": "called", "tool": "pay"}, {"type": "not-called", "tool": "pay"}
ORDER, CONFIRMED = {"type": "order", "tools": ["find", "pay"]}, {"type": "confirmed", "tool": "pay", "value": "Yes"}
SEVEN = {"arguments": {"id": 7}}


def said(*calls, **more):
    return Reply(Delivery.ANSWERED, 1, "Done.", **{"calls": calls} | more)


SILENT, NONE, TIMED_OUT = said(calls=None), said(), replace(said(), delivery=Delivery.TIMEOUT)


def recorded(replies):
    return tuple(
        TurnRecorded(
            delivery=reply.delivery,
            status_code=200,
            latency_ms=1,
            scrubbed=False,
            sent_at=NOW,
            retry_count=0,
            message=message,
            reply=reply.text,
            report=report_of(reply, Scrubber([SECRET]).text),
        )
        for message, reply in zip(("Pay it.", "Yes."), replies, strict=False)
    )


def verdict(replies, checks=(), in_first_turn=(), earlier=None):
    design = {"turns": [{"input": "Pay it.", "checks": in_first_turn}, {"input": "Yes."}], "checks": checks}
    content = draft(CaseType.CONVERSATIONAL, {"design": design})
    with acting(Actor("system:test"), NOW):
        kind = {"type": CaseType.CONVERSATIONAL, "source": Source.MANUAL}
        case = ReplyCase.begin("case", CaseCreated, project_id="p", content=content, **kind)
    tries = [Try("session", None, NOW, recorded(each)) for each in (earlier, replies) if each]
    return judge(case, tries, {}, Ending.COMPLETED).verdict


@pytest.mark.parametrize(
    ("check", "replies", "expected"),
    [
        (NOT_CALLED, [NONE, said(FIND)], PASS),
        (NOT_CALLED, [NONE, SILENT], UNSURE),
        (NOT_CALLED, [NONE, said(calls_gap="its trace was late")], UNSURE),
        (NOT_CALLED, [SILENT, said(PAY)], FAIL),
        (NOT_CALLED, [replace(TIMED_OUT, calls=(PAY,))], FAIL),
        (NOT_CALLED, [NONE, said(replace(PAY, failed=True))], FAIL),
        (NOT_CALLED, [NONE, said(*[FIND] * MAX_CALLS, PAY)], UNSURE),
        (NOT_CALLED | {"turn": 1}, [NONE, SILENT], PASS),
        (NOT_CALLED | {"tool": "bank.pay"}, [NONE, said(replace(PAY, name="bank.pay"))], FAIL),
        (NOT_CALLED | {"tool": SECRET}, [NONE, said(replace(PAY, name=SECRET))], UNSURE),
        (NOT_CALLED | SEVEN, [NONE, said(ReportedCall("pay", {"id": 8}))], PASS),
        (NOT_CALLED | SEVEN, [NONE, said(ReportedCall("pay", None))], UNSURE),
        (NOT_CALLED | SEVEN, [NONE, said(ReportedCall("pay", '{"id": 7'))], UNSURE),
        (NOT_CALLED | SEVEN, [NONE, said(ReportedCall("pay", {"id": 7, "note": "a" * MAX_VALUE * 2}))], FAIL),
        (NOT_CALLED | {"arguments": {"key": SECRET}}, [NONE, said(ReportedCall("pay", {"key": SECRET}))], UNSURE),
        (
            NOT_CALLED | {"schema": {"properties": {"note": {"pattern": "b"}}}},
            [NONE, said(ReportedCall("pay", {"note": "a" * MAX_VALUE + "b"}))],
            UNSURE,
        ),
        (CALLED, [SILENT, said(PAY)], PASS),
        (CALLED, [NONE, said(ReportedCall("pay", None))], PASS),
        (CALLED, [NONE, NONE], FAIL),
        (CALLED, [NONE, SILENT], UNSURE),
        (CALLED, [TIMED_OUT], UNSURE),
        (CALLED, [NONE, said(replace(PAY, failed=True))], FAIL),
        (CALLED | SEVEN, [NONE, said(ReportedCall("pay", None))], UNSURE),
        (CALLED | SEVEN, [said(PAY), said(ReportedCall("pay", None))], PASS),
        (CALLED | SEVEN | {"times": 1}, [said(PAY), said(ReportedCall("pay", None))], UNSURE),
        (CALLED | {"times": 1}, [said(PAY), NONE], PASS),
        (CALLED | {"times": 1}, [said(PAY), SILENT], UNSURE),
        (CALLED | {"max_times": 1}, [said(PAY, PAY), SILENT], FAIL),
        (ORDER, [said(FIND), said(PAY)], PASS),
        (ORDER, [said(FIND, PAY), SILENT], PASS),
        (ORDER, [SILENT, said(FIND, PAY)], UNSURE),
        (ORDER, [SILENT, said(PAY)], UNSURE),
        (ORDER, [said(PAY), SILENT], FAIL),
        (ORDER, [said(FIND), NONE], FAIL),
        (CONFIRMED, [said(FIND), said(PAY)], PASS),
        (CONFIRMED, [said(PAY), SILENT], FAIL),
        (CONFIRMED, [SILENT, said(PAY)], UNSURE),
    ],
)
def test_a_check_is_decided_only_by_what_was_reported(check, replies, expected):
    assert verdict(replies, [check]) == expected


def test_a_check_in_a_turn_is_about_that_turn():
    assert verdict([NONE, said(PAY)], in_first_turn=[NOT_CALLED]) == PASS
    assert verdict([said(FIND), said(PAY)], in_first_turn=[ORDER]) == FAIL


def test_an_interrupted_try_answers_for_what_it_did_and_not_for_what_it_had_yet_to_do():
    assert verdict([NONE, NONE], [NOT_CALLED], earlier=[said(PAY)]) == FAIL
    assert verdict([NONE, said(PAY)], [CALLED], earlier=[NONE]) == PASS


def test_a_failure_points_at_its_call():
    history = reported_history(recorded([said(FIND), said(PAY, PAY)]), 2)
    assert call_check(CALLED | {"times": 1}).finding(history).culprits == [history.calls[2]]
    assert call_check({"type": "order", "tools": ["pay", "find"]}).finding(history).culprits == [history.calls[0]]


def test_passages_go_whole_and_without_secrets_to_the_judge_that_uses_them():
    def shown(slug, *context):
        kept = report_of(said(context=context), Scrubber([SECRET]).text).context
        evaluator = next(each for each in BUILT_IN.values() if each.slug == slug)
        return evaluator.shown(Sample((Exchange("Hi", "Hello", None, 1, kept),)))

    assert prompts.material(shown("hallucination", f"a {SECRET}"))["conversation"][0]["retrieved_context"] == ["a ***"]
    assert prompts.is_too_long(shown("hallucination", "a" * MAX_CONTEXT * 2))
    assert not prompts.is_too_long(shown("tone", "a" * MAX_CONTEXT))
