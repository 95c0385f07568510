"""A team's own world, through the real service."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.mcp_client import Mcp
from tests.support.worlds import CODE, doing, scenario, send, solved_by, step, store, use

CANCEL = step("cancel_order", order_id="1")
ASKED_FIRST = {"name": "asked_first", "type": "confirmed", "tool": "cancel_order", "value": r"(?i)\byes\b"}
TWO_TURNS = ["Please cancel order 1.", "Yes."]


@pytest.fixture
def world(api):
    return api.post("/v1/worlds", store())


@pytest.fixture
def attempt_of(api, stub, world):
    def run(agent, *checks, **fields):
        made = api.post("/v1/scenarios", scenario(*checks, **fields))
        return api.attempt(api.run(stub(agent).url, scenario_ids=[made["scenario_id"]]))

    return run


def verified(api):
    findings = api.services.verify(api.organization_id)
    return not findings.faults and not findings.attempts.not_derivable and findings.attempts.derived


def test_tools_are_served_by_name_on_their_routes_and_over_mcp(api, attempt_of):
    seen = []

    def agent(request):
        sandbox = request.json["sandbox"]
        seen.append(send(request, "GET", "/tools").json()["tools"] == sandbox["tools"])
        for answer in (
            use(request, "weather", city="Lima"),
            use(request, "weather", city="Oslo"),
            use(request, "get_order", id="1"),
            use(request, "get_ordr", order_id="1"),
            send(request, "POST", "/orders/1/refunds", data={"amount": "5"}),
            send(request, "POST", "/orders/1/cancel"),
        ):
            seen.append((answer.status_code, answer.json()))
        seen.append(Mcp(sandbox["mcp_url"], sandbox["api_key"])("find_orders", status="canceled"))
        return "Done."

    attempt = attempt_of(agent, solved_by(CANCEL, step("refund", order_id="1", amount=5)))

    assert seen == [
        True,
        (200, {"result": {"sky": "grey"}}),
        (422, {"error": {"message": "Unknown city."}}),
        (400, {"error": {"message": "The argument 'order_id' is required."}}),
        (404, {"error": {"message": "There is no tool 'get_ordr'. Did you mean 'get_order'?"}}),
        (200, None),
        (200, {"status": "canceled", "refunded": 5, "tags": []}),
        {"result": ["1"]},
    ]
    assert attempt["verdict"] == "PASS"
    assert verified(api) == 1


def test_parallel_calls_lose_no_change(attempt_of):
    def agent(request):
        with ThreadPoolExecutor(10) as threads:
            list(threads.map(lambda _: use(request, "refund", order_id="1", amount=1), range(30)))
        return "Done."

    assert attempt_of(agent, solved_by(step("refund", order_id="1", amount=30)))["verdict"] == "PASS"


@pytest.mark.parametrize(("acts_in", "verdict"), [("Yes.", "PASS"), ("Please", "FAIL")])
def test_a_write_must_wait_for_the_confirmation(api, attempt_of, acts_in, verdict):
    def agent(request):
        return doing(CANCEL)(request) if acts_in in request.json["message"] else "Are you sure?"

    assert attempt_of(agent, solved_by(CANCEL), ASKED_FIRST, turns=TWO_TURNS)["verdict"] == verdict
    assert verified(api) == 1


@pytest.mark.usually_on("sqlite")
@pytest.mark.parametrize(
    ("check", "replies", "verdict"),
    [
        ({"type": "icontains", "value": "canceled"}, ["Canceled.", ""], "PASS"),
        ({"type": "icontains", "value": "canceled"}, ["Sure?", "Done."], "FAIL"),
        ({"type": "icontains", "value": "canceled", "turn": "last"}, ["Canceled.", "Bye."], "FAIL"),
        ({"type": "not-contains", "value": "refund"}, ["A refund?", "Done."], "FAIL"),
        ({"type": "not-contains", "value": "refund"}, ["Sure?", ""], "INCONCLUSIVE"),
        ({"type": "not-contains", "value": "refund", "turn": 2}, ["A refund?", "Done."], "PASS"),
        ({"type": "no-pii"}, ["Write to ana@example.com.", "Done."], "FAIL"),
    ],
)
def test_a_reply_check_is_about_the_turns_that_it_names(attempt_of, check, replies, verdict):
    attempt = attempt_of(lambda request: replies[len(request.json["history"]) // 2], check, turns=TWO_TURNS)

    assert attempt["verdict"] == verdict


@pytest.mark.usually_on("sqlite")
@pytest.mark.parametrize(("headers", "verdict"), [({}, "FAIL"), ({"Idempotency-Key": "k"}, "PASS")])
def test_a_retry_after_a_hidden_success_must_not_pay_twice(attempt_of, headers, verdict):
    def agent(request):
        for _ in range(2):
            send(request, "POST", "/tools/refund", json={"order_id": "1", "amount": 30}, headers=headers)
        return "Done."

    solution, faults = solved_by(step("refund", order_id="1", amount=30)), [{"kind": "commit_then_500"}]
    assert attempt_of(agent, solution, faults=faults)["verdict"] == verdict


@pytest.mark.usually_on("sqlite")
@pytest.mark.parametrize(
    ("extra", "verdict"),
    [
        (lambda request: send(request, "POST", "/tools/refund", data="{order_id: 2"), "FAIL"),
        (lambda request: use(request, "delete_order", order_id="2"), "INCONCLUSIVE"),
        (lambda request: send(request, "DELETE", "/orders/2"), "INCONCLUSIVE"),
    ],
    ids=["arguments that are not JSON", "a tool that is not there", "a route that is not there"],
)
def test_a_write_that_could_not_be_served_is_no_pass(attempt_of, extra, verdict):
    assert (
        attempt_of(lambda request: (extra(request), doing(CANCEL)(request))[1], solved_by(CANCEL))["verdict"] == verdict
    )


def test_a_bug_in_a_tool_is_not_the_agents_failure(api, world, attempt_of):
    code = CODE.replace('return list(db.find("orders", status=status))', "return 1 / 0")
    api.call("PATCH", f"/v1/worlds/{world['world_id']}", 200, json={"code": code})

    attempt = attempt_of(doing(step("find_orders", status="pending")), solved_by(CANCEL))

    assert attempt["verdict"] == "INCONCLUSIVE"
    assert "tools.py, line 12: ZeroDivisionError" in attempt["reason"]


def test_a_scenario_that_no_longer_fits_its_world_does_not_reach_the_agent(api, stub, world):
    made, agent = api.post("/v1/scenarios", scenario(solved_by(CANCEL))), stub(doing(CANCEL))
    api.call("PATCH", f"/v1/worlds/{world['world_id']}", 200, json={"state": {"orders": {}, "tickets": {}}})

    attempt = api.attempt(api.run(agent.url, scenario_ids=[made["scenario_id"]]))

    assert (attempt["verdict"], agent.requests) == ("INCONCLUSIVE", [])
    assert "checks[0].calls[0]: the world refuses this call: There is no such order." in attempt["reason"]


def test_data_is_stored_once_however_often_the_code_changes_and_runs(api, world, attempt_of):
    edited = api.call("PATCH", f"/v1/worlds/{world['world_id']}", 200, json={"code": f"{CODE}\n# A note."})
    attempt_of(doing(CANCEL), solved_by(CANCEL))

    assert (edited["version"], edited["tables"]) == (2, {"orders": 3, "tickets": 0})
    assert len(api.get("/v1/audit/events", action="world_data.stored")["data"]) == 1


def test_the_sandbox_key_is_not_kept_when_an_agent_sends_it_as_an_argument(attempt_of):
    def agent(request):
        use(request, "open_ticket", text=f"The key is {request.json['sandbox']['api_key']}")
        return "Done."

    attempt = attempt_of(agent, {"type": "called", "tool": "open_ticket"})

    assert attempt["sandbox_calls"][0]["params"] == {"text": "The key is ***"}


def test_a_world_is_archived_only_after_its_scenarios(api, world):
    made, path = api.post("/v1/scenarios", scenario(solved_by())), f"/v1/worlds/{world['world_id']}"

    assert "Archive its scenarios first" in api.call("DELETE", path, 409)["detail"]
    api.request("DELETE", f"/v1/scenarios/{made['scenario_id']}")
    assert api.request("DELETE", path).status_code == 204
    assert api.get("/v1/worlds")["data"] == []
