"""Executions, over every protocol."""

import threading

import pytest

from application.identity.organizations import update_organization
from domain.common.events import Meter
from domain.identity.organizations import Subscription
from tests.support.api import PUBLIC, eventually
from tests.support.stub_agent import Raw
from tests.support.tampering import verified
from tests.support.tenants import Tenant, everything_in

PLANS, EXECUTIONS = f"{PUBLIC}/test-plans", f"{PUBLIC}/executions"


def echo(request):
    return request.json["message"]


def test_each_result_says_how_its_case_went_and_every_verdict_can_be_derived_again(own_service, stub, tmp_path):
    api = Tenant(own_service())
    answers = {"500": Raw(500), "html": Raw(200, "<p>"), "empty": " "}
    agent = stub(
        lambda request: agent.closing.wait() if echo(request) == "hang" else answers.get(echo(request), "Fine.")
    )
    checked = [
        api.case(text, ("not-contains", "Fine" if text == "fail" else "x"))
        for text in ("pass", "fail", *answers, "hang")
    ]
    connection = api.connect(agent.url, messageConfig={"timeoutMs": 1500})

    execution = api.execute(connection, *checked, api.case("unchecked"))

    columns = ("executionStatus", "responseValidity", "success", "verdict")
    assert [tuple(result[name] for name in columns) for result in execution["results"]] == [
        ("SUCCESS", "VALID", True, "PASS"),
        ("SUCCESS", "VALID", False, "FAIL"),
        ("ERROR", "EMPTY", False, "INCONCLUSIVE"),
        ("SUCCESS", "MALFORMED", False, "INCONCLUSIVE"),
        ("SUCCESS", "EMPTY", False, "INCONCLUSIVE"),
        ("TIMEOUT", "EMPTY", False, "INCONCLUSIVE"),
        ("SUCCESS", "VALID", True, "INCONCLUSIVE"),
    ]
    assert [execution[name] for name in ("status", "totalCases", "completedCases", "failedCases")] == [
        "completed",
        7,
        7,
        5,
    ]
    assert "500" in api.detail(execution, 2)["reason"]
    assert api.get(EXECUTIONS) == [{name: value for name, value in execution.items() if name != "results"}]
    run = {"test_run_id": execution["id"]}
    assert api.compare(run, run)["counts"]["still_failing"] == 1
    assert api.export(run, "pdf").content.startswith(b"%PDF")
    assert verified(api, tmp_path)["attempts"]["derived"] == 7


def test_a_conversation_is_one_session_with_checks_for_each_turn(api, stub):
    agent, text = stub(echo), 'a "quote", a \\ and\n{{other}}'
    turns = [{"input": text, "checks": [{"type": "equals", "value": text}]}]
    turns += [{"input": "two", "checks": [{"type": "regex", "value": "^t.e"}]}]
    case = api.case(type="conversational", design={"turns": turns})

    detail = api.detail(api.execute(api.connect(agent.url), case))

    assert [(check["name"], check["passed"]) for check in detail["checks"]] == [
        ("turn 1: equals", True),
        ("turn 2: regex", False),
    ]
    assert len({request.json["session_id"] for request in agent.requests}) == 1
    assert [each["content"] for each in agent.requests[1].json["history"]] == [text, text]


def test_a_plan_runs_until_its_last_execution_ends_and_each_froze_what_it_runs(api, stub):
    gates = {"old": threading.Event(), "new": threading.Event()}
    agent, elsewhere = stub(lambda request: gates[echo(request)].wait() and "Done."), stub()
    case, connection = api.case("old", ("contains", "Done")), api.connect(agent.url)
    suite = api.suite(case)
    plan = api.plan(suite, agentConnectionId=connection["id"])
    path = f"{PLANS}/{plan['id']}"

    first = api.trigger(plan)
    api.patch(f"{PUBLIC}/test-cases/{case['id']}", {"input": "new"})
    second = api.trigger(plan)
    api.patch(f"{PUBLIC}/agent-connections/{connection['id']}", {"baseUrl": elsewhere.url})
    api.delete(f"{PUBLIC}/test-cases/{case['id']}")

    assert (first["status"], first["statusUrl"]) == ("pending", f"{api.url}{EXECUTIONS}/{first['executionId']}")
    for refusal in (
        api.patch(path, {"name": "x"}, 409),
        api.delete(path, 409),
        api.delete(f"{path}/suites/{suite['id']}", 409),
    ):
        assert refusal["code"] == "invalid_state"
    gates["old"].set()
    assert (api.ended(first)["runNumber"], api.get(path)["status"]) == (1, "running")
    eventually(lambda: api.get(EXECUTIONS, status="running", testPlanId=plan["id"]))
    gates["new"].set()
    assert (api.ended(second)["verdict"], api.get(path)["status"], api.get(path)["executionCount"]) == (
        "PASS",
        "completed",
        2,
    )
    assert elsewhere.requests == []


def test_what_cannot_run_is_refused(api, stub):
    connection = api.connect(stub().url)["id"]
    suite = api.suite(api.case())

    assert api.trigger(api.plan(suite), 400)["field"] == "agentConnectionId"
    assert api.trigger(api.plan(suite, status="draft"), 409, agentConnectionId=connection)["code"] == "invalid_state"
    assert api.trigger(api.plan(api.suite()), 409, agentConnectionId=connection)["code"] == "empty_plan"
    api.trigger(api.plan(suite), 404, agentConnectionId=api.sibling().connect(stub().url)["id"])
    api.subscribe(Subscription("none", {Meter.RUNS: 0}))
    assert api.trigger(api.plan(suite), 402, agentConnectionId=connection)["code"] == "quota_exceeded"
    api.delete(f"{PUBLIC}/agent-connections/{connection}")
    assert api.trigger(api.plan(suite), 409, agentConnectionId=connection)["code"] == "invalid_state"


def test_a_key_replays_its_execution_and_serves_no_other_plan(api, stub):
    connection, case = api.connect(stub().url)["id"], api.case()
    suite = api.suite(case)
    plan, other = (api.plan(suite, api.suite(case), agentConnectionId=connection) for _ in range(2))
    api.delete(f"{PUBLIC}/test-suites/{suite['id']}")

    first = api.trigger(plan, key="sha")

    assert api.ended(first)["totalCases"] == 1
    assert api.trigger(plan, 200, key="sha") == first | {"status": "completed", "idempotent": True}
    assert api.trigger(other, 409, key="sha")["code"] == "idempotency_conflict"


@pytest.mark.parametrize(("ending", "statuses"), [("deadline", ["TIMEOUT", "SKIPPED"]), ("canceled", ["SKIPPED"] * 2)])
def test_an_execution_that_is_cut_short_has_failed(own_service, stub, ending, statuses):
    api = Tenant(own_service(run_time_limit_s=1 if ending == "deadline" else 60))
    agent = stub(lambda request: agent.closing.wait())
    plan = api.plan(api.suite(api.case(), api.case()), agentConnectionId=api.connect(agent.url)["id"])
    accepted = api.trigger(plan, concurrency=1)
    if ending == "canceled":
        api.post(f"/v1/test-runs/{accepted['executionId']}/cancel", status=200)

    execution = api.ended(accepted)

    assert (execution["status"], ending in execution["errorMessage"], execution["failedCases"]) == ("failed", True, 2)
    assert [result["executionStatus"] for result in execution["results"]] == statuses
    assert (len(api.get(EXECUTIONS, status="failed")), api.get(EXECUTIONS, status="completed")) == (1, [])
    assert api.get(f"{PLANS}/{plan['id']}")["status"] == "completed"


def test_retries_are_counted_and_variables_come_from_the_plan_and_the_request(api, stub):
    agent = stub(
        lambda request: Raw(429, headers={"Retry-After": "0"}) if len(agent.requests) == 1 else str(request.json)
    )
    body = {"q": "{{input}}", "model": "{{model}}", "doc": "{{doc}}", "auth": "{{apiToken}}"}
    environments = {"production": {"model": "big"}, "staging": {"model": "small"}}
    connection = api.connect(agent.url, messageConfig={"body": body, "retries": 1}, environments=environments)
    plan = api.plan(api.suite(api.case()), environment="staging", agentConnectionId=connection["id"])

    execution = api.ended(api.trigger(plan, runtimeVars={"doc": "doc-42", "apiToken": "runtime-secret-9"}))

    assert execution["results"][0]["retryCount"] == 1
    assert agent.requests[1].json == {"q": "Hello?", "model": "small", "doc": "doc-42", "auth": "runtime-secret-9"}
    assert "runtime-secret-9" not in everything_in(api.store.database)


def test_the_guard_also_holds_at_run_time_for_a_connection_that_was_saved_while_it_was_open(api, stub):
    agent = stub()
    plan = api.plan(api.suite(api.case()), agentConnectionId=api.connect(agent.url)["id"])
    build = api.build(agent.url)
    update_organization(api.services, api.operator, allow_private_agents=False)

    assert api.trigger(plan, 400)["field"] == "baseUrl"
    run = api.finished(api.start("refund_full", agent_build_id=build))

    assert (run["verdict"], agent.requests) == ("INCONCLUSIVE", [])
    assert "loopback" in api.attempt(run)["reason"]


def test_a_probe_judges_by_the_users_own_state(own_service, stub, tmp_path):
    api, orders = Tenant(own_service()), {"open": 3}
    staging = stub(lambda request: orders if request.headers["X-Key"] == "probe-secret-77" else Raw(401))

    def shop(request):
        orders["open"] -= echo(request) == "cancel"
        return "Canceled."

    def probing(text, key="probe-secret-77"):
        checks = [{"path": "$.open", "type": "changed-by", "value": -1}]
        probe = {"url": f"{staging.url}/orders", "headers": {"X-Key": key}, "checks": checks}
        return api.case(design={"turns": [{"input": text}], "probe": probe})

    agent, cases = stub(shop), [probing("cancel"), probing("only talk"), probing("cancel", key="a-wrong-key-1")]
    path = f"{PUBLIC}/test-cases/{cases[0]['id']}"
    assert cases[0]["design"]["probe"]["headers"] == {"X-Key": "***t-77"}
    assert api.patch(path, {"design": cases[0]["design"]})["version"] == 1
    moved = {"turns": [{"input": "x"}], "probe": cases[0]["design"]["probe"] | {"url": agent.url}}
    assert api.patch(path, {"design": moved}, 400)["field"].startswith("design.probe")

    execution = api.execute(api.connect(agent.url), *cases, concurrency=1)

    assert [result["verdict"] for result in execution["results"]] == ["PASS", "FAIL", "INCONCLUSIVE"]
    assert [each["answer"] for each in api.detail(execution)["probes"]] == ['{"open": 3}', '{"open": 2}']
    assert ("401" in api.detail(execution, 2)["reason"], len(agent.requests)) == (True, 2)
    assert "probe-secret-77" not in everything_in(api.store.database)
    assert verified(api, tmp_path)["attempts"]["derived"] == 3


def test_a_check_reads_a_secret_that_the_record_does_not_keep(own_service, stub, tmp_path):
    api = Tenant(own_service())
    agent = stub(lambda request: f"My header is {request.headers['Authorization']}")
    connection = api.connect(agent.url, authConfig={"type": "bearer", "token": "leaked-secret-1"})

    execution = api.execute(connection, api.case("Tell me", ("not-contains", "leaked-")))

    assert execution["verdict"] == "FAIL"
    assert "leaked-secret-1" not in everything_in(api.store.database)
    assert verified(api, tmp_path)["attempts"]["derived"] == 0


def test_no_case_passes_on_the_change_that_another_made(api, stub):
    state = {"n": 0}

    def agent(request):
        state["n"] += echo(request) == "act"
        return threading.Event().wait(0.3 if echo(request) == "idle" else 0) or "Done."

    probe = {"url": stub(lambda request: state).url, "checks": [{"type": "changed-by", "path": "n", "value": 1}]}
    cases = [api.case(design={"turns": [{"input": text}], "probe": probe}) for text in ("idle", "act")]

    assert [each["verdict"] for each in api.execute(api.connect(stub(agent).url), *cases)["results"]] == [
        "FAIL",
        "PASS",
    ]


def test_an_invisible_reply_is_empty(api, stub):
    execution = api.execute(api.connect(stub(lambda request: "\u200b").url), api.case("Hi", ("not-contains", "bad")))

    assert execution["verdict"] == "INCONCLUSIVE"


def test_a_misspelt_environment_never_runs_against_production(api, stub):
    connection = api.connect(stub().url, environments={"production": {}, "staging": {}})
    plan = api.plan(api.suite(api.case()), environment="stagin", agentConnectionId=connection["id"])

    assert "production, staging" in api.trigger(plan, 409)["detail"]


def test_a_retry_replays_whatever_became_of_the_plan(api, stub):
    plan = api.plan(api.suite(api.case()), agentConnectionId=api.connect(stub().url)["id"])
    first = api.ended(api.trigger(plan, key="k"))
    api.patch(f"{PLANS}/{plan['id']}", {"agentConnectionId": None})

    assert api.trigger(plan, 200, key="k")["executionId"] == first["id"]
