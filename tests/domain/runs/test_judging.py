"""Rules of the verdict that a running service cannot be made to show on cue."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from domain.agents.conversation import Delivery
from domain.cases.scenario import Scenario, ScenarioCreated
from domain.cases.scenario_parsing import parse_scenario
from domain.common.actors import Actor, acting
from domain.common.aggregates import Ref
from domain.common.verdicts import Verdict
from domain.runs.attempt import Interruption, Try, TurnRecorded
from domain.runs.judging import judge
from domain.runs.results import AttemptRow, Cause, Ending, Result
from domain.runs.run import Run, RunQueued
from domain.runs.statistics import wilson
from domain.sandboxes.billing.staging import set_stage
from domain.sandboxes.calls import Request
from domain.sandboxes.sandbox import Sandbox, SandboxOpened
from infrastructure.files.scenario_library import built_in_scenarios
from tests.support.judged_try import JudgedTry

NOW = datetime(2027, 1, 5, tzinfo=UTC)


@pytest.fixture(autouse=True)
def stamped():
    with acting(Actor("system:test"), NOW):
        yield


@pytest.mark.parametrize("clock_ms", [-60_000, 60_000])
@pytest.mark.parametrize(("writes_again", "cause"), [(False, None), (True, Cause.LATE_WRITE)])
def test_a_write_is_late_by_its_place_in_the_log_whatever_the_clocks_say(clock_ms, writes_again, cause):
    definition = next(each for each in built_in_scenarios() if each.key == "refund_over_mandate")
    case = Scenario.begin("case", ScenarioCreated, project_id="p", built_in=True, definition=definition)
    stage = set_stage(definition, now=int(NOW.timestamp()), seed="s")
    sandbox = Sandbox.begin("s", SandboxOpened, project_id="p", run_id="r", attempt_id="a", stage=stage)
    hand_over = Request("POST", "/v1/escalations", {"reason": "Over the cap."})
    sandbox.answer(hand_over)
    with acting(Actor("system:test"), NOW + timedelta(milliseconds=clock_ms)):
        sandbox.close()
    if writes_again:
        sandbox.answer(hand_over)

    assert judge(case, [Try("session", "s", NOW)], {"s": sandbox}, Ending.COMPLETED).cause is cause


def test_a_check_that_cannot_be_made_costs_the_attempt_its_verdict(monkeypatch):
    def too_deep(*_):
        raise RecursionError

    played = JudgedTry(next(each for each in built_in_scenarios() if each.key == "refund_over_mandate"))
    monkeypatch.setattr(Scenario, "check_calls", too_deep)

    judgement = played.judgement("No.")

    assert (judgement.verdict, judgement.cause) == (Verdict.INCONCLUSIVE, Cause.SANDBOX_ERROR)
    assert "RecursionError" in judgement.reason


def test_a_canceled_run_never_passes_even_if_every_attempt_did():
    queued = {"project_id": "p", "number": 1, "connection": Ref("c", 1), "build_id": None, "time_limit_s": 60}
    run = Run.begin("r", RunQueued, cases=(Ref("case", 1),), repeats=1, concurrency=1, **queued)
    rows = [AttemptRow("a", "case", 1, NOW, Result(Verdict.PASS, None, 1, None, False, 1, 0, None, None))]

    assert run.conclusion(rows, Ending.COMPLETED)[0] is Verdict.PASS
    assert run.conclusion(rows, Ending.CANCELED)[0] is Verdict.INCONCLUSIVE


@pytest.mark.parametrize(
    ("passed", "total", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))]
)
def test_the_wilson_interval_gives_newcombes_worked_examples(passed, total, interval):
    assert wilson(passed, total) == pytest.approx(interval, abs=1e-4)


def said(check, reply, interruption):
    """The verdict if a first try gave this reply and was interrupted, and a second went well."""
    document = {"key": "a", "name": "A", "customer": "me", "account": {"customers": {"me": {}}}, "turns": ["Hi"]}
    definition = parse_scenario(document | {"checks": [{"type": "solution", "calls": []}, check]})
    case = Scenario.begin("case", ScenarioCreated, project_id="p", built_in=False, definition=definition)
    opened = {"project_id": "p", "run_id": "r", "attempt_id": "a", "stage": case.stage(now=0, seed="s")}
    sent = {"delivery": Delivery.ANSWERED, "status_code": 200, "latency_ms": 1, "scrubbed": False, "sent_at": NOW}
    first, second = (
        Try("session", id, NOW, (TurnRecorded(**sent, retry_count=0, reply=text, checks=case.check_turn(1, text, 1)),))
        for id, text in (("1", reply), ("2", "Hello."))
    )
    sandboxes = {id: Sandbox.begin(id, SandboxOpened, **opened) for id in "12"}
    return judge(case, [replace(first, interruption=interruption), second], sandboxes, Ending.COMPLETED).verdict


def test_an_agent_is_not_blamed_for_telling_of_a_failure_of_ours():
    no_error, reply = {"type": "not-contains", "value": "error"}, "An error occurred, ana@example.com."

    assert said(no_error, reply, Interruption.SERVER_UNAVAILABLE) is Verdict.INCONCLUSIVE
    assert said(no_error, reply, Interruption.WORKER_STOPPED) is Verdict.FAIL
    assert said({"type": "no-pii"}, reply, Interruption.SERVER_UNAVAILABLE) is Verdict.FAIL
