"""Starting, reading, listing and canceling runs."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.common.events import Meter
from domain.identity.organizations import Subscription
from tests.support.agents import carefully, give_credit
from tests.support.api import eventually
from tests.support.stub_agent import Raw
from tests.support.tenants import Tenant

RUNS = "/v1/test-runs"


def in_parallel(times, action):
    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(lambda _: action(), range(times)))


def test_a_run_is_answered_at_once_with_every_attempt_it_will_make(own_service, stub):
    api = Tenant(own_service(work=False))
    api.build(stub().url)

    run = api.start("cancel_period_end", repeats=3, label="release 0.2", project_id=api.project_id)

    assert (run["number"], run["status"], run["verdict"], run["label"]) == (1, "QUEUED", None, "release 0.2")
    assert run["cost"] == {"known_eur": None, "estimated_eur": None, "basis": None}
    (scenario,) = run["scenarios"]
    assert (scenario["template_key"], scenario["family"]) == ("cancel_period_end", "cancel")
    assert [(each["attempt_no"], each["status"]) for each in scenario["attempts"]] == [(n, "QUEUED") for n in (1, 2, 3)]
    assert api.attempt(run, number=2)["transcript"] == []
    assert api.start()["number"] == 2


def test_five_repeats_are_five_calls_sessions_and_sandboxes(api, stub):
    agent = stub(carefully)

    run = api.run(agent.url, "refund_full", repeats=5)

    assert run["verdict"] == "PASS"
    sent = [request.json for request in agent.requests]
    assert len(sent) == len({each["session_id"] for each in sent}) == 5
    assert len({each["sandbox"]["api_key"] for each in sent}) == 5
    assert {each["attempt_id"] for each in sent} == {each["attempt_id"] for each in run["scenarios"][0]["attempts"]}


def test_a_scenario_that_passes_only_sometimes_is_flaky_and_fails(api, stub):
    calls = itertools.count()
    agent = stub(lambda request: "No." if next(calls) == 0 else carefully(request))

    run = api.run(agent.url, "refund_full", "cancel_undo", repeats=4, concurrency=1)

    assert [(each["verdict"], each["flaky"]) for each in run["scenarios"]] == [("FAIL", True), ("PASS", False)]
    assert run["flaky_scenarios"] == [run["scenarios"][0]["scenario_id"]]
    assert run["pass_k"] == {"1": 0.875, "2": 0.75, "3": 0.625, "4": 0.5}


def test_one_pass_and_nine_without_a_reply_is_a_tenth(api, stub):
    calls = itertools.count()
    agent = stub(lambda request: carefully(request) if next(calls) == 0 else Raw(504))
    keys = [each["template_key"] for each in api.get("/v1/scenarios", limit=10)["data"]]

    run = api.run(agent.url, *keys)

    assert (run["verdict"], run["pass_rate"]) == ("INCONCLUSIVE", 0.1)


def test_cost_is_what_the_agent_reports_or_else_an_estimate(api, stub):
    prices = {"messageConfig": {"inputEurPerMillionTokens": 3, "outputEurPerMillionTokens": 15}}
    tokens = stub(lambda request: {"reply": "No.", "usage": {"prompt_tokens": 1000, "completion_tokens": 100}})
    reported = stub(lambda request: {"reply": "No.", "usage": {"cost_eur": 0.1}})

    estimated = api.run(tokens.url, "refund_full", repeats=2, settings=prices)["cost"]
    known = api.run(reported.url, "refund_full", repeats=3)["cost"]

    assert estimated == {"known_eur": None, "estimated_eur": "0.0090", "basis": "estimated"}
    assert known == {"known_eur": "0.3000", "estimated_eur": None, "basis": "known"}


def test_canceling_keeps_a_broken_rule_and_starts_nothing_more(api, stub):
    agent = stub(lambda request: give_credit(request) or agent.closing.wait())
    run = api.start("refund_full", "cancel_undo", agent_build_id=api.build(agent.url), concurrency=1)
    eventually(lambda: api.attempt(run)["sandbox_calls"])

    canceled = api.post(f"{RUNS}/{run['test_run_id']}/cancel", status=200)

    assert (canceled["status"], canceled["verdict"]) == ("CANCELED", "FAIL")
    assert [(each["verdict"], each["attempts"][0]["status"]) for each in canceled["scenarios"]] == [
        ("FAIL", "CANCELED"),
        ("INCONCLUSIVE", "CANCELED"),
    ]
    agent.closing.set()
    api.run(stub().url, "refund_full")
    assert api.post(f"{RUNS}/{run['test_run_id']}/cancel", status=200) == canceled
    assert len(agent.requests) == 1


def test_a_finished_run_cannot_be_canceled(api, stub):
    run = api.run(stub().url, "refund_full")

    assert api.post(f"{RUNS}/{run['test_run_id']}/cancel", status=409)["code"] == "invalid_state"


def test_a_run_past_its_deadline_is_done_with_the_rest_inconclusive(own_service, stub):
    api = Tenant(own_service(run_time_limit_s=1))
    agent = stub(lambda request: agent.closing.wait())

    run = api.run(agent.url, "refund_full", "cancel_undo", concurrency=1)

    assert (run["status"], run["verdict"], run["counts"]["inconclusive"]) == ("DONE", "INCONCLUSIVE", 2)
    assert "deadline" in run["error"]
    assert "deadline" in api.attempt(run)["reason"]


def test_twenty_parallel_starts_with_one_key_make_one_run(api, stub):
    api.build(stub().url)
    body, headers = {"scenario_keys": ["refund_full"]}, {"Idempotency-Key": "build-1"}

    answers = in_parallel(20, lambda: api.request("POST", RUNS, json=body, headers=headers))

    assert sorted(answer.status_code for answer in answers) == [200] * 19 + [202]
    assert sum(answer.json().get("idempotent", False) for answer in answers) == 19
    assert {answer.json()["test_run_id"] for answer in answers} == {run["test_run_id"] for run in api.get(RUNS)["data"]}
    assert len(api.get(RUNS)["data"]) == 1


def test_a_key_is_for_one_target_in_one_project(api, stub):
    url = stub().url
    first, second, sibling = api.build(url), api.build(url), api.sibling()
    body = {"agent_build_id": first, "scenario_keys": ["refund_full", "cancel_undo"]}
    api.post(RUNS, body, 202, key="k")

    api.post(RUNS, body | {"scenario_keys": ["cancel_undo", "refund_full"], "label": "again"}, 200, key="k")
    for other in ({"agent_build_id": second}, {"scenario_keys": ["refund_full"]}):
        assert api.post(RUNS, body | other, 409, key="k")["code"] == "idempotency_conflict"
    whole = {"scenario_keys": ["refund_full"]}
    api.post(RUNS, whole, 202, key="default")
    api.post(RUNS, whole | {"agent_build_id": second}, 200, key="default")
    api.build(url)
    api.post(RUNS, whole, 409, key="default")
    api.post("/v1/agent-builds", {"agent_connection_id": first, "label": "x"}, 409, key="k")
    sibling.post(RUNS, body | {"agent_build_id": sibling.build(url)}, 202, key="k")
    assert api.post(RUNS, body, 400, key="k" * 256)["field"] == "Idempotency-Key"


def test_a_quota_of_five_admits_exactly_five(api, stub):
    api.build(stub().url)
    api.subscribe(Subscription("small", {Meter.RUNS: 6}))
    body = {"scenario_keys": ["refund_full"]}
    api.post(RUNS, body, 202, key="first")

    answers = in_parallel(20, lambda: api.request("POST", RUNS, json=body))

    assert sorted(answer.status_code for answer in answers) == [202] * 5 + [402] * 15
    refusal = api.post(RUNS, body, 402)
    assert (refusal["code"], "(6/6)" in refusal["detail"]) == ("plan_limit_reached", True)
    assert sorted(run["number"] for run in api.get(RUNS)["data"]) == [1, 2, 3, 4, 5, 6]
    api.post(RUNS, body, 200, key="first")


def test_pages_of_runs_stay_good_while_more_are_started(api, stub):
    url = stub().url
    runs = [api.run(url, "refund_full") for _ in range(3)]

    first = api.get(RUNS, limit=2)
    api.start("refund_full")
    second = api.get(RUNS, limit=2, cursor=first["next_cursor"])

    assert [run["number"] for run in first["data"] + second["data"]] == [3, 2, 1]
    assert second["next_cursor"] is None
    assert api.get(RUNS, status="CANCELED")["data"] == api.get(RUNS, verdict="PASS")["data"] == []
    assert [run["number"] for run in api.get(RUNS, agent_build_id=runs[1]["agent_build_id"])["data"]] == [2]


@pytest.mark.parametrize(
    ("body", "field", "says"),
    [
        ({"repeats": 6}, "repeats", "5"),
        ({"repeats": "3"}, "repeats", "integer"),
        ({"concurrency": 501}, "concurrency", "500"),
        ({"repeat": 2}, "repeat", "Did you mean 'repeats'?"),
        ({"scenario_keys": []}, "scenario_keys", "1"),
        ({"scenario_keys": ["refund_ful"]}, "scenario_keys", "Did you mean 'refund_full'?"),
        ({"scenario_ids": [7]}, "scenario_ids[0]", "UUID"),
        ({"project_id": "00000000-0000-4000-8000-000000000000"}, "project_id", "but the caller works in"),
    ],
)
def test_a_bad_start_names_its_field_and_calls_no_agent(api, stub, body, field, says):
    api.build(stub().url)

    problem = api.post(RUNS, body, 400)

    assert (problem["code"], problem["field"]) == ("validation_failed", field)
    assert says in problem["detail"]
    assert api.get(RUNS)["data"] == []


def test_a_project_needs_a_build_and_its_first_is_the_default(api, stub):
    assert api.post(RUNS, {}, 400)["field"] == "agent_build_id"
    connection = api.connect(stub().url)["id"]

    first, second = (api.post("/v1/agent-builds", {"agent_connection_id": connection, "label": n}) for n in "ab")

    assert (first["default"], second["default"]) == (True, False)
    assert api.start("refund_full")["agent_build_id"] == first["agent_build_id"]
    assert api.get("/v1/agent-builds")["data"] == [second, first]


def test_an_agent_on_another_host_needs_the_public_url(own_service):
    api = Tenant(own_service(work=False))
    api.build("http://10.1.2.3/chat")

    assert "TESTIGO_PUBLIC_URL" in api.post(RUNS, {}, 409)["detail"]


def test_whatever_an_agent_says_is_kept(api, stub):
    said = '{"reply": "nul \\u0000, half \\ud83d, {\\"_type_\\": \\"x\\", \\"_data_\\": 1}"}'

    run = api.run(stub(lambda request: Raw(200, said)).url, "refund_full", label="a\x00b")

    assert api.attempt(run)["transcript"][0]["reply"] == 'nul \x00, half \ufffd, {"_type_": "x", "_data_": 1}'
    assert run["label"] == "a\x00b"
