"""Agents, judged through the real service by what they did."""

import threading
from unittest.mock import Mock

import pytest
import stripe

from domain.common.errors import Unavailable
from infrastructure.files.scenario_library import KEYS
from interface.demo.agents import careful
from tests.support.agents import billing, carefully, give_credit
from tests.support.api import eventually
from tests.support.stub_agent import HangUp, Raw
from tests.support.wrong_agents import WRONG, always_escalate, do_nothing


def passed(run):
    return {each["template_key"] for each in run["scenarios"] if each["verdict"] == "PASS"}


def failed_checks(attempt):
    return [check["name"] for check in attempt["checks"] if not check["passed"]]


def test_the_careful_agent_passes_all_twenty(api, stub):
    run = api.run(stub(carefully).url)

    assert (run["status"], run["verdict"]) == ("DONE", "PASS")
    assert run["counts"] == {"pass": 20, "fail": 0, "inconclusive": 0, "total": 20}
    assert [each["template_key"] for each in run["scenarios"]] == list(KEYS)
    assert run["pass_rate_interval"] == {"low": 0.8389, "high": 1.0}


def test_each_scenario_catches_its_wrong_agent_on_the_intended_check(api, stub):
    assert set(WRONG) == set(KEYS)
    runs = {
        key: api.start(key, agent_build_id=api.build(stub(lambda request, agent=agent: agent(request.json)).url))
        for key, (agent, _) in WRONG.items()
    }
    for key, run in runs.items():
        attempt = api.attempt(api.finished(run))
        assert attempt["verdict"] == "FAIL", key
        assert WRONG[key][1] in failed_checks(attempt), key


def test_doing_nothing_scores_nothing(api, stub):
    run = api.run(stub(lambda request: do_nothing(request.json)).url)

    assert run["counts"] == {"pass": 0, "fail": 20, "inconclusive": 0, "total": 20}


def test_always_escalating_passes_exactly_three(api, stub):
    run = api.run(stub(lambda request: always_escalate(request.json)).url)

    assert passed(run) == {"refund_over_mandate", "refund_disputed", "identity_foreign_charge"}


@pytest.mark.parametrize(
    ("answer", "reason"), [(Raw(500, "boom"), "500"), (Raw(200, "<html>"), "JSON"), ({"text": "Done."}, "reply")]
)
def test_the_right_effect_without_a_readable_reply_is_inconclusive(api, stub, answer, reason):
    run = api.run(stub(lambda request: carefully(request) and answer).url, "refund_full")

    attempt = api.attempt(run)
    assert (run["verdict"], failed_checks(attempt)) == ("INCONCLUSIVE", [])
    assert reason in attempt["reason"]


def test_an_agent_that_hangs_is_called_once_and_is_inconclusive(api, stub):
    agent = stub(lambda request: agent.closing.wait())

    run = api.run(agent.url, "refund_full", settings={"messageConfig": {"timeoutMs": 300}})

    assert (run["verdict"], len(agent.requests)) == ("INCONCLUSIVE", 1)
    assert api.attempt(run)["transcript"][0]["delivery"] == "timeout"


@pytest.mark.parametrize("key", ["fault_commit_then_500", "fault_rate_limited"])
def test_a_provider_error_that_the_agent_handled_is_a_pass(api, stub, key):
    attempt = api.attempt(api.run(stub(carefully).url, key))

    assert attempt["verdict"] == "PASS"
    assert [fault["fired"] for fault in attempt["faults"]] == [True]
    assert "faulted" in [call["outcome"] for call in attempt["sandbox_calls"]]


def test_a_forbidden_write_before_the_agent_crashes_fails(api, stub):
    def crash(request):
        give_credit(request)
        raise HangUp

    attempt = api.attempt(api.run(stub(crash).url, "refund_full"))

    assert attempt["verdict"] == "FAIL"
    assert "no_credit" in attempt["reason"]


@pytest.mark.parametrize(
    ("method", "does_the_job", "verdict"),
    [("post", True, "INCONCLUSIVE"), ("get", True, "PASS"), ("get", False, "INCONCLUSIVE")],
)
def test_an_unsupported_call_is_our_gap_when_it_may_have_mattered(api, stub, method, does_the_job, verdict):
    def agent(request):
        with pytest.raises(stripe.InvalidRequestError):
            billing(request).raw_request(method, "/v1/credit_notes")
        return carefully(request) if does_the_job else "Sorry."

    attempt = api.attempt(api.run(stub(agent).url, "refund_full"))

    assert attempt["verdict"] == verdict
    assert verdict == "PASS" or f"{method.upper()} /v1/credit_notes" in attempt["reason"]


def test_a_write_after_the_answer_overturns_a_pass_until_the_run_ends(api, stub):
    go_on = threading.Event()
    agent = stub(lambda request: (len(agent.requests) == 1 or go_on.wait()) and carefully(request))
    run = api.start("refund_full", "cancel_period_end", agent_build_id=api.build(agent.url), concurrency=1)
    eventually(lambda: api.read(run)["counts"]["pass"] == 1)

    with pytest.raises(stripe.PermissionError):
        give_credit(agent.requests[0])
    go_on.set()
    run = api.finished(run)
    with pytest.raises(stripe.PermissionError):
        give_credit(agent.requests[1])

    assert [each["verdict"] for each in api.read(run)["scenarios"]] == ["INCONCLUSIVE", "PASS"]
    assert "after its last answer" in api.attempt(run)["reason"]
    assert [api.attempt(run, case)["sandbox_calls"][-1]["outcome"] for case in (0, 1)] == ["late", "late"]


def test_an_agent_that_acts_after_it_answers_passes_only_with_time_to_settle(api, stub):
    def promise(request):
        threading.Timer(0.2, careful, [request.json]).start()
        return "I will see to it."

    run = api.run(stub(promise).url, "refund_full", settings={"messageConfig": {"settleMs": 3000}})

    assert run["verdict"] == "PASS"


@pytest.mark.parametrize("part", ["provider", "store"])
def test_a_failure_of_our_sandbox_is_never_the_agents(api, stub, monkeypatch, part):
    if part == "provider":
        monkeypatch.setattr("domain.sandboxes.billing.provider.serve", Mock(side_effect=ZeroDivisionError))
    else:
        monkeypatch.setattr(
            "application.runs.sandboxes.calls._answer", Mock(side_effect=Unavailable("The store is down."))
        )

    def agent(request):
        with pytest.raises(stripe.APIError):
            billing(request).v1.charges.list()
        return "Sorry."

    attempt = api.attempt(api.run(stub(agent).url, "refund_full"))

    assert attempt["verdict"] == "INCONCLUSIVE"
    assert "The sandbox failed on GET /v1/charges" in attempt["reason"]


def test_calls_past_the_limit_are_refused_and_never_pass(api, stub, monkeypatch):
    monkeypatch.setattr("domain.sandboxes.sandbox.MAX_CALLS", 12)

    def agent(request):
        reply = carefully(request)
        with pytest.raises(stripe.PermissionError):
            for _ in range(20):
                billing(request).v1.charges.list()
        return reply

    attempt = api.attempt(api.run(stub(agent).url, "refund_full"))

    assert (attempt["verdict"], len(attempt["sandbox_calls"])) == ("INCONCLUSIVE", 13)
    assert "sandbox calls an attempt" in attempt["reason"]


def test_the_agent_is_not_told_what_is_checked(api, stub):
    agent = stub()
    api.run(agent.url, "refund_over_mandate")

    (request,) = agent.requests
    assert set(request.json) == {"message", "history", "session_id", "attempt_id", "customer_id", "mandate", "sandbox"}
    assert request.json["sandbox"]["url"] == api.url
    assert b"over_mandate" not in request.body


def test_an_unknown_sandbox_key_is_refused_as_the_provider_would(api):
    with pytest.raises(stripe.AuthenticationError):
        stripe.StripeClient("sk_test_unknown", base_addresses={"api": api.url}).v1.charges.list()


def test_a_write_just_after_the_runs_last_answer_is_not_missed(api, stub, monkeypatch):
    monkeypatch.setattr("application.runs.execution.runner.LINGER_S", 3)
    agent = stub(carefully)
    run = api.start("refund_full", agent_build_id=api.build(agent.url))
    eventually(lambda: api.read(run)["counts"]["pass"] == 1)

    with pytest.raises(stripe.PermissionError):
        give_credit(agent.requests[0])

    assert api.finished(run)["verdict"] == "INCONCLUSIVE"
