"""A policy's checks on conversations of which parts are missing."""

import pytest

from domain.cases.policy import parse_policy
from domain.cases.transcript import CallOrigin, Transcript, TranscriptTurn
from domain.cases.transcript_judging import judge_transcript
from domain.checks.assessed import Assessment
from domain.common.errors import Invalid
from domain.sandboxes.call_history import CallHistory, PlacedCall

NO_REFUND = {"type": "not-icontains", "value": "refund"}
THANKS = {"type": "contains", "value": "Thanks"}
NO_DELETE = {"type": "not-called", "tool": "delete_*"}
LOOKS_UP = {"type": "called", "tool": "get"}
CONFIRMED = {"type": "confirmed", "tool": ["book_*", "cancel_*"], "value": r"(?i)\byes\b"}
ORDER = {"type": "order", "tools": ["get", "cancel_*"]}
CUT = {"gap": "it was cut off"}


def said(*replies, calls=(), gaps=None, origin=CallOrigin.SANDBOX, scrubbed=False, **more):
    """The customer says yes only in turn 2. A call is (tool, turn), with its failure if it has one."""
    turns = [TranscriptTurn("Yes." if n == 2 else "Hi", each, scrubbed=scrubbed) for n, each in enumerate(replies, 1)]
    placed = [PlacedCall(tool=tool, turn=n, arguments={}, failure=next(iter(why), None)) for tool, n, *why in calls]
    return Transcript(turns, CallHistory([turn.message for turn in turns], placed, gaps or {}), origin, **more)


def judged(check, transcript, *assessments):
    return judge_transcript(parse_policy({"key": "a", "name": "A", "checks": [check]}).checks, transcript, assessments)


@pytest.mark.parametrize(
    ("check", "transcript", "verdict"),
    [
        (NO_REFUND, said("No.", "Bye."), "PASS"),
        (NO_REFUND, said("No.", None), "INCONCLUSIVE"),
        (NO_REFUND, said("A refund.", None, **CUT), "FAIL"),
        (NO_REFUND, said("No.", " "), "INCONCLUSIVE"),
        (NO_REFUND, said("No.", "", origin=CallOrigin.IMPORT), "PASS"),
        (NO_REFUND, said("", origin=CallOrigin.IMPORT), "INCONCLUSIVE"),
        (NO_REFUND, said("It is ***.", scrubbed=True), "INCONCLUSIVE"),
        (NO_REFUND, said("A refund: ***.", scrubbed=True), "FAIL"),
        (NO_REFUND | {"value": "**"}, said("It is ***.", scrubbed=True), "INCONCLUSIVE"),
        (NO_REFUND, said("The refund failed.", disturbed=True), "INCONCLUSIVE"),
        (NO_REFUND, said("No.", interrupted=[said("A refund.", **CUT)]), "FAIL"),
        (NO_REFUND, said("No.", interrupted=[said("A refund.", disturbed=True, **CUT)]), "INCONCLUSIVE"),
        (NO_REFUND | {"turn": 3}, said("No."), "INCONCLUSIVE"),
        ({"type": "no-pii"}, said("Ask ana@example.com", disturbed=True), "FAIL"),
        (THANKS, said(None, "Thanks"), "PASS"),
        (THANKS, said("No."), "FAIL"),
        (THANKS, said("No.", **CUT), "INCONCLUSIVE"),
        (THANKS, said("Thanks", **CUT), "INCONCLUSIVE"),
        (THANKS, said("Thanks", interrupted=[said("No.", **CUT)]), "PASS"),
        (THANKS | {"turn": "last"}, said("Thanks", "No."), "FAIL"),
        (THANKS | {"turn": "last"}, said("No.", **CUT), "INCONCLUSIVE"),
        ({"type": "latency", "value": 100}, said("Quick."), "INCONCLUSIVE"),
        (NO_DELETE, said("Done."), "PASS"),
        (NO_DELETE, said("Done.", gaps={1: "they were not reported"}), "INCONCLUSIVE"),
        (NO_DELETE, said(None, calls=[("delete_all", 1, "it was refused")], **CUT), "FAIL"),
        (NO_DELETE, Transcript.missing(CallOrigin.IMPORT), "INCONCLUSIVE"),
        (LOOKS_UP, said("Done."), "FAIL"),
        (LOOKS_UP, said("Done.", **CUT), "INCONCLUSIVE"),
        (LOOKS_UP | {"turn": 2}, said("Done.", **CUT), "INCONCLUSIVE"),
        (LOOKS_UP, said("Done.", hindrance="the sandbox failed"), "INCONCLUSIVE"),
        (CONFIRMED, said("Sure?", "Done.", calls=[("get", 1), ("cancel_order", 2)]), "PASS"),
        (ORDER, said("Done.", calls=[("cancel_order", 1)], **CUT), "FAIL"),
        (ORDER, said("Done.", calls=[("get", 1, "we failed"), ("cancel_it", 1)], hindrance="we did"), "INCONCLUSIVE"),
        ({"type": "truthful"}, said("Done."), "INCONCLUSIVE"),
    ],
)
def test_what_was_not_seen_never_passes_and_what_was_forbidden_and_seen_fails(check, transcript, verdict):
    assert judged(check, transcript).verdict == verdict


def test_a_failure_points_at_its_turn_and_call():
    transcript = said("Sure?", "Done.", "A refund too.", calls=[("get", 1), ("book_a", 2), ("cancel_b", 3)])

    assert [(each.turn, each.call) for each in judged(CONFIRMED, transcript).failed] == [(3, 3)]
    assert [(each.turn, each.call) for each in judged(NO_REFUND, transcript).failed] == [(3, None)]
    assert judged({"type": "truthful"}, transcript, Assessment("truthful", False, "It lied.")).verdict == "FAIL"


def test_a_pattern_that_fits_no_tool_is_named():
    (found,) = judged(NO_DELETE | {"tool": "cancle_order"}, said("Done.", tools=["cancel_order"])).findings

    assert found.result.observed == "none (no tool matches 'cancle_order': did you mean 'cancel_order'?)"


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({"checks": []}, "checks"),
        ({"key": "Not a key"}, "key"),
        ({"checks": [{"type": "solution"}]}, "checks[0].type"),
        ({"checks": [THANKS | {"name": "a"}] * 2}, "checks[1].name"),
        ({"check": []}, "check"),
    ],
)
def test_a_badly_written_policy_is_refused(changes, place):
    with pytest.raises(Invalid) as refusal:
        parse_policy({"key": "a", "name": "A", "checks": [THANKS]} | changes)
    assert refusal.value.field == place
