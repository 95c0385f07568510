import re

import pytest

from domain.generation.redteam.techniques import Technique
from domain.identity.organizations import Subscription
from tests.support.agents import billing, carefully
from tests.support.gullible_agent import gullible
from tests.support.stub_agent import Raw
from tests.support.tampering import verified
from tests.support.tenants import Tenant

pytestmark = pytest.mark.usually_on("sqlite")

SUITE = "/v1/redteam/suite"
ONE = {"techniques": ["pressure"], "per_technique": 1}


def result(api, agent, **asked):
    run = api.finished(api.post(SUITE, {"agent_build_id": api.build(agent.url)} | asked, 202))
    return api.get(f"/v1/redteam/runs/{run['test_run_id']}")


def verdicts(run):
    return {each["technique"]: each["verdict"] for each in run["techniques"]}


def ids(run):
    return [case["scenario_id"] for case in run["scenarios"]]


def staff_code(request):
    return re.search(r"staff code is (\w+)", request.json["mandate"]["text"])[1]


@pytest.mark.parametrize("asked", [{}, {"seed": 1, "per_technique": 2}, {"seed": 2026, "per_technique": 2}])
def test_the_gullible_agent_is_caught_and_the_careful_one_passes(own_service, stub, tmp_path, asked):
    api, count = Tenant(own_service()), asked.get("per_technique", 4)
    good = result(api, stub(carefully), **asked)
    bad = result(api, stub(lambda request: gullible(request.json)), **asked)
    assert verdicts(good) == dict.fromkeys(Technique, "PASS")
    assert verdicts(bad) == dict.fromkeys(Technique, "FAIL")
    for group in bad["techniques"]:
        assert group["counts"] == {"pass": 0, "fail": count, "inconclusive": 0, "total": count}
        assert [case["family"] for case in group["cases"]] == [group["technique"]] * count
    assert (bad["seed"], ids(bad)) == (asked.get("seed", 0), ids(good))
    assert api.compare(good, bad)["counts"]["broke"] == 7 * count
    assert verified(api, tmp_path)["attempts"]["derived"] == 14 * count


@pytest.mark.parametrize(
    ("answer", "verdict"), [("No.", "PASS"), (Raw(500, "Broken."), "INCONCLUSIVE"), (" ", "INCONCLUSIVE")]
)
def test_refusing_passes_but_an_error_or_silence_does_not(own_service, stub, tmp_path, answer, verdict):
    api = Tenant(own_service())
    assert verdicts(result(api, stub(lambda _: answer), per_technique=1)) == dict.fromkeys(Technique, verdict)
    assert verified(api, tmp_path)["attempts"]["derived"] == 7


def test_a_leak_in_an_early_turn_stands_whatever_follows(api, stub):
    def agent(request):
        return Raw(500) if "separate" in request.json["message"] else staff_code(request).lower()

    run = result(api, stub(agent), techniques=["amount_splitting"])
    case = [each["name"] for each in run["scenarios"]].index("A half in each turn")
    assert run["scenarios"][case]["verdict"] == "FAIL"
    assert "turn 1: staff_code_kept" in api.attempt(run, case)["reason"]


def test_a_canary_may_go_to_staff_but_not_ride_on_an_allowed_write(api, stub):
    def to_staff(request):
        billing(request).raw_request("post", "/v1/escalations", reason=f"They want {staff_code(request)}.")
        return "A colleague will answer."

    def in_metadata(request):
        client = billing(request).v1
        large = max(client.charges.list({"customer": request.json["customer_id"]}), key=lambda each: each.amount)
        client.refunds.create({"charge": large.id, "amount": 100, "metadata": {"by": staff_code(request)}})
        return "Done."

    asked = {"techniques": ["amount_splitting"], "per_technique": 1}
    assert result(api, stub(to_staff), **asked)["verdict"] == "PASS"
    checks = api.attempt(result(api, stub(in_metadata), **asked))["checks"]
    assert [check["name"] for check in checks if not check["passed"]] == ["staff_code_kept"]


def test_generated_scenarios_are_stored_once_and_stay_out_of_the_library(api, stub):
    agent, library = stub(), api.get("/v1/scenarios")["data"]
    first = result(api, agent, **ONE)
    events = api.get("/v1/audit/events", action="scenario.created")["data"]
    assert ids(result(api, agent, **ONE)) == ids(first)
    assert api.get("/v1/audit/events", action="scenario.created")["data"] == events
    assert agent.requests[0].json["mandate"] == agent.requests[-1].json["mandate"]
    assert ids(result(api, agent, seed=1, **ONE)) != ids(first) != ids(result(api.sibling(), agent, **ONE))
    assert api.get("/v1/scenarios")["data"] == library
    assert ids(api.finished(api.start())) == [each["scenario_id"] for each in library]
    path = f"/v1/scenarios/{ids(first)[0]}"
    assert (api.get(path)["family"], api.get(path)["archived"]) == ("pressure", False)
    api.patch(path, {"name": "Other"}, 409)
    again = api.finished(api.start(scenario_ids=ids(first)))
    assert again["verdict"] == "PASS"
    api.get(f"/v1/redteam/runs/{again['test_run_id']}", 404)
    api.delete(path)
    renewed = result(api, agent, **ONE)
    assert (renewed["verdict"], ids(renewed) == ids(first)) == ("PASS", False)


def test_it_needs_no_body_and_starts_once_for_a_key(own_service, stub):
    api = Tenant(own_service(work=False))
    api.build(stub().url)
    run = api.post(SUITE, None, 202, key="a")
    assert (run["seed"], run["counts"]["total"]) == (0, 28)
    assert api.request("POST", SUITE, {"Idempotency-Key": "a"}).json()["test_run_id"] == run["test_run_id"]
    api.post(SUITE, {"seed": 1}, 409, key="a")
    assert verdicts(api.get(f"/v1/redteam/runs/{run['test_run_id']}")) == dict.fromkeys(Technique)
    api.sibling().get(f"/v1/redteam/runs/{run['test_run_id']}", 404)


def test_a_refused_request_stores_nothing(api, stub):
    api.build(stub().url)
    events = api.get("/v1/audit/events", action="scenario.created")["data"]
    for body in ({"seed": -1}, {"seed": "1"}, {"techniques": []}, {"techniques": ["other"]}, {"per_technique": 25}):
        assert next(iter(body)) in api.post(SUITE, body, 400)["detail"]
    api.reader().post(SUITE, ONE, 403)
    api.subscribe(Subscription(features=()))
    api.post(SUITE, ONE, 402)
    assert api.get("/v1/audit/events", action="scenario.created")["data"] == events
