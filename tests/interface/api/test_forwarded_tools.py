"""Tools that a world forwards to the team's own servers."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from application.identity.organizations import update_organization
from domain.common.errors import Unavailable
from domain.sandboxes.sandbox import Sandbox
from tests.support.api import eventually
from tests.support.mcp_upstream import help_desk
from tests.support.stub_agent import HangUp, Raw
from tests.support.tenants import Tenant, everything_in
from tests.support.worlds import doing, scenario, send, solved_by, step, store, use

TOKEN, QUERY, PASSWORD = "bearer-secret-c123", "query-secret-e789", "swordfish"
ALERT = step("alert", text="Help")
ALERTED = {"name": "alerted", "type": "called", "tool": "alert", "times": 1}
on_sqlite = pytest.mark.usually_on("sqlite")


def forwarding(forward):
    return store(tools=store()["tools"] | {"alert": {"description": "Pages a person.", "forward": forward}})


def with_mcp(desk, token=TOKEN, **changes):
    server = {"url": desk.url, "headers": {"Authorization": f"Bearer {token}"}}
    return {"key": "store", "forward_mcp": server} | changes


def verified(api):
    findings = api.services.verify(api.organization_id)
    return not findings.faults and not findings.attempts.not_derivable and findings.attempts.derived


@pytest.fixture
def start(api, stub):
    def start(agent, *checks, **fields):
        made = api.post("/v1/scenarios", scenario(*checks, **fields))
        return api.start(agent_build_id=api.build(stub(agent).url), scenario_ids=[made["scenario_id"]])

    return start


@pytest.fixture
def attempt_of(api, start):
    return lambda *given, **fields: api.attempt(api.finished(start(*given, **fields)))


@pytest.fixture
def upstream(api, stub):
    """Saves a world whose tool `alert` is answered by the function given."""

    def save(handler=lambda request: {"id": 7}, **settings):
        server = stub(handler)
        api.post("/v1/worlds", forwarding({"url": f"{server.url}/alerts", **settings}))
        return server

    return save


def test_only_the_agents_call_is_forwarded_and_it_carries_the_attempts_id(api, upstream, attempt_of):
    server, seen = upstream(), []

    attempt = attempt_of(
        lambda request: seen.append(use(request, "alert", text="Help").json()) or "Done.", solved_by(ALERT), ALERTED
    )

    assert (attempt["verdict"], seen) == ("PASS", [{"result": {"id": 7}}])
    assert [(each.method, each.path, each.json, each.headers["Testigo-Attempt-Id"]) for each in server.requests] == [
        ("POST", "/alerts", {"text": "Help"}, attempt["attempt_id"])
    ]
    assert [call["status"] for call in attempt["sandbox_calls"]] == [200]
    assert verified(api) == 1


@on_sqlite
def test_a_forwarded_write_that_no_check_asks_for_fails(upstream, attempt_of):
    upstream()

    assert "no_other_writes" in attempt_of(doing(ALERT), solved_by())["reason"]


@on_sqlite
@pytest.mark.parametrize(
    ("kind", "headers", "sent", "verdict"),
    [
        ("commit_then_500", {}, 2, "FAIL"),
        ("commit_then_500", {"Idempotency-Key": "k"}, 1, "PASS"),
        ("error_500", {}, 1, "PASS"),
    ],
)
def test_a_forwarded_call_meets_faults(upstream, attempt_of, kind, headers, sent, verdict):
    server, statuses = upstream(), []

    def agent(request):
        statuses.extend(send(request, "POST", "/tools/alert", json={}, headers=headers).status_code for _ in range(2))
        return "Done."

    attempt = attempt_of(agent, ALERTED, faults=[{"kind": kind}])

    assert (statuses[0], len(server.requests), attempt["verdict"]) == (500, sent, verdict)


def hang_up(request):
    raise HangUp


@on_sqlite
@pytest.mark.parametrize(
    ("handler", "cause"),
    [
        (lambda request: Raw(503, "Down for repairs"), "answered HTTP 503: Down for repairs"),
        (lambda request: Raw(401), "answered HTTP 401"),
        (lambda request: Raw(429), "answered HTTP 429"),
        (lambda request: Raw(200, "<html>Sign in"), "cannot be read"),
        (lambda request: Raw(200, "1" * 2_000_000), "more than the limit of 1 MB"),
        (hang_up, "dropped the connection"),
    ],
)
def test_a_failure_of_the_upstream_is_not_the_agents(upstream, attempt_of, handler, cause):
    server = upstream(handler)

    attempt = attempt_of(doing(ALERT), ALERTED)

    assert (attempt["verdict"], len(server.requests)) == ("INCONCLUSIVE", 1)
    assert cause in attempt["reason"]


@on_sqlite
def test_an_upstream_that_never_answers_is_given_up(upstream, attempt_of):
    server = upstream(lambda request: server.closing.wait(), timeout_ms=50)

    assert "did not answer within 50 ms" in attempt_of(doing(ALERT), ALERTED)["reason"]


@on_sqlite
def test_a_refusal_is_passed_on(upstream, attempt_of):
    upstream(lambda request: Raw(409, {"error": {"message": "Nobody is on call."}}))
    seen = []

    attempt = attempt_of(lambda request: seen.append(use(request, "alert")) or "Done.", ALERTED)

    assert (seen[0].status_code, seen[0].json()) == (422, {"error": {"message": "Nobody is on call."}})
    assert attempt["verdict"] == "FAIL"


def test_slow_calls_hold_up_no_other_and_are_sent_once_though_others_are_recorded_meanwhile(upstream, attempt_of):
    others_done = threading.Event()
    server = upstream(lambda request: {"waited": others_done.wait(30)})

    def agent(request):
        with ThreadPoolExecutor(12) as threads:
            slow = [threads.submit(use, request, "alert", level=level) for level in range(12)]
            eventually(lambda: len(server.requests) == 12, 20)
            use(request, "cancel_order", order_id="1")
            others_done.set()
        return str({each.result().json()["result"]["waited"] for each in slow})

    checks = solved_by(step("cancel_order", order_id="1")), ALERTED | {"times": 12}
    attempt = attempt_of(agent, *checks, {"type": "equals", "value": "{True}"})

    assert (attempt["verdict"], len(server.requests)) == ("PASS", 12)


@on_sqlite
def test_a_call_is_not_sent_again_when_the_store_fails_on_its_answer(upstream, attempt_of, monkeypatch):
    server, record_answer = upstream(), Sandbox.record_answer

    def fail_once(*_):
        monkeypatch.setattr(Sandbox, "record_answer", record_answer)
        raise Unavailable("The store is down.")

    monkeypatch.setattr(Sandbox, "record_answer", fail_once)

    assert (attempt_of(doing(ALERT), ALERTED)["verdict"], len(server.requests)) == ("PASS", 1)


@pytest.mark.parametrize(("check", "verdict"), [(ALERTED, "INCONCLUSIVE"), (solved_by(), "FAIL")])
def test_a_call_that_is_under_way_when_the_sandbox_closes_is_judged_and_recorded(api, upstream, start, check, verdict):
    canceled = threading.Event()
    server = upstream(lambda request: {"waited": canceled.wait(30)})
    run = start(doing(ALERT), check)
    eventually(lambda: server.requests)

    api.post(f"/v1/test-runs/{run['test_run_id']}/cancel", status=200)
    attempt = api.attempt(api.finished(run))
    canceled.set()

    assert (attempt["verdict"], [call["outcome"] for call in attempt["sandbox_calls"]]) == (verdict, ["forwarded"])
    eventually(lambda: api.get("/v1/audit/events", action="sandbox.upstream_answered")["data"])
    assert verified(api) == 1


@pytest.mark.parametrize("status", [200, 400, 500])
def test_no_secret_is_kept_or_shown_though_the_upstream_echoes_all(api, stub, start, caplog, status):
    caplog.set_level(logging.INFO)
    server = stub(lambda request: Raw(status, {"path": request.path, "headers": dict(request.headers), "pw": PASSWORD}))
    url = f"{server.url}/?token={QUERY}".replace("//", f"//bot:{PASSWORD}@")
    world, seen = api.post("/v1/worlds", forwarding({"url": url, "headers": {"X-Team": TOKEN}})), []

    run = api.finished(start(lambda request: seen.append(use(request, "alert", text=TOKEN).text) or "Done.", ALERTED))

    sent = server.requests[0]
    assert (sent.path, sent.headers["X-Team"]) == (f"/?token={QUERY}", TOKEN)
    shown = [world, api.get("/v1/worlds"), api.attempt(run), api.export(run).text, seen, caplog.text]
    for secret in (TOKEN, QUERY, PASSWORD, sent.headers["Authorization"].removeprefix("Basic ")):
        assert secret not in f"{everything_in(api.store.database)} {shown}"


@on_sqlite
def test_an_edit_keeps_masked_secrets_but_lets_none_follow_a_new_host(api, stub, attempt_of):
    server = stub(lambda request: {})
    world = api.post("/v1/worlds", forwarding({"url": f"{server.url}/a?token={QUERY}", "headers": {"X-Team": TOKEN}}))
    path, shown = f"/v1/worlds/{world['world_id']}", world["definition"]["tools"]["alert"]["forward"]

    def edit(url, status=200):
        return api.patch(path, {"tools": forwarding(shown | {"url": url})["tools"]}, status)

    assert shown == {"url": f"{server.url}/a?token=***", "headers": {"X-Team": "***"}}
    assert api.patch(path, world["definition"])["version"] == 1
    assert edit(stub().url, 400)["field"] == "tools.alert.forward.headers.X-Team"
    edit(f"{server.url}/b?token=***")
    api.patch(path, {"name": "Renamed"})
    attempt_of(doing(ALERT), ALERTED)
    assert [(each.path, each.headers["X-Team"]) for each in server.requests] == [(f"/b?token={QUERY}", TOKEN)]


@on_sqlite
@pytest.mark.parametrize(
    ("forward", "field"),
    [
        (7, "forward"),
        ("ftp://127.0.0.1", "forward"),
        ("http://127.0.0.1/{{id}}", "forward"),
        ({"headers": {}}, "forward.url"),
        ({"url": "http://127.0.0.1", "header": {}}, "forward.header"),
        ({"url": "http://127.0.0.1", "headers": {"Host": "a"}}, "forward.headers.Host"),
        ({"url": "http://127.0.0.1", "headers": {"X-Team": "***"}}, "forward.headers.X-Team"),
    ],
)
def test_a_bad_upstream_is_refused_at_its_place(api, forward, field):
    assert api.post("/v1/worlds", forwarding(forward), 400)["field"] == f"tools.alert.{field}"


@on_sqlite
def test_a_private_address_is_refused_when_the_world_is_saved(service, stub):
    strict, server = Tenant(service, allow_private_agents=False), stub()

    assert "is a loopback address" in strict.post("/v1/worlds", forwarding(server.url), 400)["detail"]
    assert strict.post("/v1/worlds", store(forward_mcp=server.url), 400)["field"] == "forward_mcp"
    assert server.requests == []


@on_sqlite
def test_a_trial_forwards_only_its_last_call_when_asked_and_the_address_is_checked_again(api, upstream):
    server, calls = upstream(), [step("alert", text="Earlier"), ALERT]
    path = f"/v1/worlds/{api.get('/v1/worlds')['data'][0]['world_id']}/try"

    def tried(**more):
        return api.post(path, {"calls": calls, **more}, 200)["calls"]

    assert [each["response"]["result"] for each in tried()] == [None, None]
    assert [each["response"]["result"] for each in tried(forward_last=True)] == [None, {"id": 7}]
    assert len(api.get("/v1/audit/events", action="world_trial.forwarded")["data"]) == 1
    update_organization(api.services, api.operator, allow_private_agents=False)
    assert "it is a loopback address" in tried(forward_last=True)[-1]["problem"]
    assert [each.json for each in server.requests] == [{"text": "Help"}]


@on_sqlite
@pytest.mark.parametrize("options", [{}, {"handshake_only": True}, {"json_response": True, "stateless_http": True}])
def test_an_mcp_servers_tools_are_frozen_forwarded_and_judged(api, attempt_of, caplog, options):
    caplog.set_level(logging.INFO, "httpx2")
    local, seen = {"close_all": {"answers": [{"result": "not really"}]}, "open_ticket": {"route": "POST /tickets"}}, []

    def agent(request):
        seen.append(send(request, "POST", "/tickets", json={"text": "Help"}).json())
        for tool, arguments in [("open_ticket", {"text": ""}), ("close_all", {}), ("tickets_count", {}), ("new", {})]:
            seen.append(use(request, tool, **arguments).json())
        return "Done."

    with help_desk(TOKEN, **options) as desk:
        world = api.post("/v1/worlds", with_mcp(desk, tools=local, read_only=["read_*"]))
        desk.server.add_tool(lambda: 1, "new")
        attempt = attempt_of(agent, {"type": "called", "tool": ["open_ticket", "close_all"]})

    assert {tool["name"]: tool["read_only"] for tool in world["tools"]} == {
        "open_ticket": False,
        "tickets_count": True,
        "read_manual": True,
        "close_all": False,
    }
    assert seen[0] == {"id": 1, "by": "***"}
    assert "A ticket needs a text, even from ***." in seen[1]["error"]["message"]
    assert seen[2:4] == [{"result": "not really"}, {"result": 1}]
    assert "There is no tool 'new'" in seen[4]["error"]["message"]
    assert desk.tickets == [("Help", attempt["attempt_id"])]
    assert TOKEN not in everything_in(api.store.database)


@on_sqlite
def test_a_failure_of_the_mcp_server_names_its_cause(api, attempt_of):
    with help_desk(TOKEN) as desk:
        refused = api.post("/v1/worlds", with_mcp(desk, "wrong-token-1"), 400)
        misspelt = api.post("/v1/worlds", with_mcp(desk, tools={"open_tiket": {"description": "Opens."}}), 400)
        api.post("/v1/worlds", with_mcp(desk))
        too_large = attempt_of(doing(step("read_manual", pages=2000)), {"type": "called", "tool": "read_manual"})
    gone = attempt_of(doing(step("close_all")), {"type": "called", "tool": "close_all"}, key="two")

    assert refused["detail"].endswith("could not be listed. The MCP server answered HTTP 401: Who is ***?")
    assert misspelt["detail"].endswith("Did you mean 'open_ticket'?")
    assert (too_large["verdict"], gone["verdict"]) == ("INCONCLUSIVE", "INCONCLUSIVE")
    assert "more than the limit of 1 MB" in too_large["reason"]
    assert "could not be reached" in gone["reason"]
