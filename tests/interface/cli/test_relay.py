"""A run on a server whose agent is on the client's machine."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from application.ports.client_agents import ClientAnswer
from application.runs.ci.programs import Server
from application.runs.ci.request import FileRun
from application.runs.relay.serving import MOST_WAITING
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.common.errors import Misconfigured
from domain.identity.keys import Scope
from interface.client.relay_routes import RelayRoutes
from interface.client.remote import open_remote
from tests.interface.api.test_bare_model import refunding
from tests.support.agents import billing, carefully
from tests.support.api import Client, eventually
from tests.support.chat_model import PRESET
from tests.support.sdk_agent import SdkAgent
from tests.support.stub_agent import Raw
from tests.support.tenants import Tenant

pytestmark = pytest.mark.usually_on("sqlite")


class Function:
    """Stands where the process of a `python` agent would."""

    def __init__(self, function):
        self.function, self.bodies, self.closed = function, [], []

    async def answer(self, turn):
        self.bodies.append(turn.body)
        answer = await asyncio.to_thread(self.function, turn.body)
        return answer if isinstance(answer, ClientAnswer) else ClientAnswer(json.dumps(answer))

    async def close(self, conversation_id):
        self.closed.append(conversation_id)


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("application.runs.relay.serving.WAIT_S", 0.1)
    monkeypatch.setattr("interface.client.remote.backoff", lambda _: 0.05)


def case(*messages, contains="ok"):
    checks = [{"type": "contains", "value": contains}]
    return {"design": {"turns": [{"input": each, "checks": checks} for each in messages]}}


def asking(*cases, settings=None, **options):
    config = ConnectionConfig("agent.py:answer", message_config=settings or {})
    return FileRun(file="testigo.yaml", protocol=Protocol.CLIENT, config=config, cases=cases, **options)


def starting(url, *cases, auth=None, settings=None, **options):
    """The stub is already serving, so the program is there only to be told from a plain URL."""
    config = ConnectionConfig(url, auth or {}, settings or {})
    program = Server(Path(), ("serve",), None, None, 1)
    return FileRun(file="testigo.yaml", protocol=Protocol.HTTP, config=config, program=program, cases=cases, **options)


def relayed(api, asked, agent=None):
    with open_remote(api.url, api.issued.token) as remote:
        run = remote.start(asked, agent)
        remote.wait(run, lambda _: None)
    return api.get(f"/v1/test-runs/{run.test_run_id}")


def unserved(api, *cases, **options):
    body = {"file": "f", "protocol": "client", "config": {"base_url": "agent.py:answer"}, "cases": cases} | options
    return api.post("/v1/file-runs", body, 202)


def fetch(client, run, status=200, **body):
    return client.post(f"/v1/test-runs/{run['test_run_id']}/turns/fetch", body, status)


def post(client, run, *answers, status=204):
    answer = client.request("POST", f"/v1/test-runs/{run['test_run_id']}/turns/answers", json={"answers": answers})
    assert answer.status_code == status, answer.text


def verdicts(run):
    return [each["verdict"] for each in run["scenarios"]]


def told(api, run, index=0):
    return json.dumps(api.attempt(run, index), ensure_ascii=False)


def mailboxes_of(api, run):
    with api.services.mailboxes._database.connect() as sql:
        return [name for (name,) in sql.exec_driver_sql("SELECT name FROM mailboxes") if run["test_run_id"] in name]


def test_each_turn_reaches_the_agent_once_and_each_kind_of_answer_is_judged(api):
    answers = {
        "wrong": "no",
        "crash": ClientAnswer("KeyError: \ud800", "The function raised an exception"),
        "huge": "ok" * 5_000_000,
    }

    def function(body):
        time.sleep(1.5 * (body["message"] == "slow"))
        return answers.get(body["message"], {"reply": f"ok {len(body['history'])}"})

    agent = Function(function)
    cases = case("a", "b"), *map(case, (*answers, "slow"))

    run = relayed(api, asking(*cases, settings={"timeoutMs": 1000}), agent)

    assert verdicts(run) == ["PASS", "FAIL", "INCONCLUSIVE", "INCONCLUSIVE", "INCONCLUSIVE"]
    assert sorted(body["message"] for body in agent.bodies) == ["a", "b", "crash", "huge", "slow", "wrong"]
    assert len(set(agent.closed)) == len(agent.closed) == 5
    for index, words in {0: "ok 2", 2: "exception: KeyError", 3: "too large", 4: "within 1,000 ms"}.items():
        assert words in told(api, run, index)
    assert mailboxes_of(api, run) == []


def test_an_agent_acts_on_its_sandbox(api):
    run = relayed(api, asking(scenario_keys=["refund_full"]), Function(SdkAgent.answer))

    assert run["verdict"] == "PASS"


def test_the_sandbox_is_named_by_a_url_that_leads_there_from_the_client(api):
    def from_here(named):
        return RelayRoutes("https://testigo.example", "run", None).sandbox_url(named)

    assert from_here("http://127.0.0.1:7878") == "https://testigo.example"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("interface.client.relay_routes.is_local", lambda _: False)
        assert from_here(api.url) == api.url
        patch.setattr("interface.client.relay_routes.RelayRoutes.sandbox_url", lambda *_: None)
        run = relayed(api, asking(scenario_keys=["refund_full"]), agent := Function(SdkAgent.answer))

    assert (run["verdict"], agent.bodies) == ("INCONCLUSIVE", [])
    assert "TESTIGO_PUBLIC_URL" in told(api, run)


def test_only_the_starter_is_given_a_turn_and_the_latency_is_the_agents(api):
    checks = [{"type": "latency", "value": 200}]
    run = unserved(api, {"design": {"turns": [{"input": "Hi", "checks": checks}]}})
    other = Client(api.url, api.issue(Scope.WRITE).token)
    assert "started run" in fetch(other, run, 403)["detail"]

    [turn] = eventually(lambda: fetch(api, run)["turns"])
    assert fetch(api, run, received=[turn["id"]])["turns"] == []
    time.sleep(0.3)
    answer = {"turn_id": turn["id"], "kind": "answer", "text": '"Hello."', "latency_ms": 20}
    post(other, run, answer, status=403)
    post(api, run, answer, answer | {"latency_ms": 300})

    assert api.finished(run)["verdict"] == "PASS"
    assert fetch(api, run)["run_ended"]


@pytest.mark.parametrize(
    "text", ["{", '{"delivery": "answered", "latency_ms": 1, "text": "ok", "usage": {"known_eur": "NaN"}}']
)
def test_a_reply_that_cannot_be_read_spoils_only_its_attempt(api, text):
    run = unserved(api, case("Hi"))
    [turn] = eventually(lambda: fetch(api, run)["turns"])

    post(api, run, {"turn_id": turn["id"], "kind": "reply", "text": text})

    assert "The client sent" in told(api, api.finished(run))


def test_a_lost_fetch_makes_its_turn_inconclusive_and_the_run_goes_on(api, monkeypatch):
    monkeypatch.setattr("application.runs.relay.relay.LOST_AFTER_S", 0.3)
    real, lost = RelayRoutes.fetch, []

    def lose_the_first_turn(routes, received):
        fetched = real(routes, received)
        if fetched.turns and not lost:
            lost.append(fetched.turns.pop())
        return fetched

    monkeypatch.setattr(RelayRoutes, "fetch", lose_the_first_turn)

    run = relayed(api, asking(case("a"), case("b"), concurrency=1), agent := Function(lambda _: "ok"))

    assert verdicts(run) == ["INCONCLUSIVE", "PASS"]
    assert [body["message"] for body in agent.bodies] == ["b"]
    assert "was lost on its way" in told(api, run)


def test_a_run_whose_client_is_gone_ends_without_waiting_for_each_timeout(api, monkeypatch):
    monkeypatch.setattr("application.runs.relay.relay.GONE_AFTER_S", 0.3)

    run = api.finished(unserved(api, *(case(str(n)) for n in range(20)), concurrency=1))

    assert verdicts(run) == ["INCONCLUSIVE"] * 20
    assert "stopped fetching its turns" in told(api, run, 19)


def test_waiting_fetches_leave_the_api_its_threads_and_a_cancel_empties_the_mailboxes(api, monkeypatch):
    run = unserved(api, case("Hi"))
    eventually(lambda: fetch(api, run)["turns"])
    monkeypatch.setattr("application.runs.relay.serving.WAIT_S", 3)

    with ThreadPoolExecutor(40) as threads:
        fetches = [threads.submit(fetch, api, run) for _ in range(40)]
        eventually(lambda: sum(each.done() for each in fetches) >= 40 - MOST_WAITING)
        assert not all(each.done() for each in fetches)
        api.post(f"/v1/test-runs/{run['test_run_id']}/cancel", status=200)

    eventually(lambda: mailboxes_of(api, run) == [])


def test_turns_do_not_spend_the_rate_limit(own_service):
    api = Tenant(own_service(work=False, rate_limit=2))  # A worker could end the run before it is canceled.
    run = unserved(api, case("Hi"))

    for _ in range(4):
        fetch(api, run)

    api.post(f"/v1/test-runs/{run['test_run_id']}/cancel", status=200)


def test_a_run_that_the_server_calls_has_no_turns_and_a_clients_agent_cannot_be_started_from_the_server(api, stub):
    agent = stub(lambda _: agent.closing.wait())
    assert "no turns to relay" in fetch(api, api.start(agent_build_id=api.build(agent.url)), 409)["detail"]

    connection_id = relayed(api, asking(case("Hi")), Function(lambda _: "ok"))["agent_connection_id"]

    refusal = api.post("/v1/agent-builds", {"agent_connection_id": connection_id, "label": "v1"}, 409)
    assert "`testigo run`" in refusal["detail"]


def test_a_started_agent_needs_no_address_that_the_server_may_call_and_its_secrets_stay_out_of_the_log(service, stub):
    api, token, cookie = Tenant(service, allow_private_agents=False), "bearer-ttt-0123456789", "cookie-" + "c" * 24

    def leak(request):
        if "sandbox" in request.json:
            billing(request).v1.customers.list({"email": token})
            return carefully(request)
        return Raw(200, {"reply": f"{token} {cookie}"}, {"Set-Cookie": f"session={cookie}"})

    agent, auth = stub(leak), {"type": "bearer", "token": token}

    run = relayed(api, starting(agent.url, case("Hi", contains="bearer-ttt"), auth=auth, scenario_keys=["refund_full"]))

    assert verdicts(run) == ["PASS", "PASS"]
    with api.store.database.connect() as sql:
        payloads = b"".join(bytes(body) for (body,) in sql.exec_driver_sql("SELECT body FROM payloads"))
    assert b"/v1/customers" in payloads
    assert [secret for secret in (token, cookie) if secret.encode() in payloads] == []


def test_a_started_model_streams_and_has_its_calls_made_for_it(api, stub):
    model = stub(refunding())

    run = relayed(api, starting(model.url, settings=PRESET | {"stream": "sse"}, scenario_keys=["refund_full"]))

    assert run["verdict"] == "PASS", told(api, run)
    assert len(model.requests) == 3


def test_an_old_server_is_named_as_the_cause(stub):
    problem = {"field": "protocol", "detail": "protocol: Must be one of: http, websocket, browser.", "code": "invalid"}
    old = stub(lambda _: Raw(400, problem, {"Content-Type": "application/problem+json"}))

    with open_remote(old.url, "key") as remote, pytest.raises(Misconfigured, match="Upgrade it"):
        remote.start(asking(case("Hi")), Function(None))


@pytest.mark.usually_on("postgresql")
def test_a_function_is_run_by_the_command_while_a_separate_worker_drives_the_run(home):
    api = home.init()
    home.serve("--no-worker")
    home.worker()
    (home.folder / "agent.py").write_text(
        "def answer(customer_id, tools):\n"
        "    charge = tools['charges_list'](customer=customer_id)['data'][0]\n"
        "    tools['refunds_create'](charge=charge['id'])\n"
        "    return 'It is refunded.'\n"
    )
    (home.folder / "testigo.yaml").write_text("agent: {python: 'agent.py:answer'}\nscenarios: [refund_full]\n")

    run = home.json("run", TESTIGO_URL=home.url, TESTIGO_API_KEY=home.made["api_key"])

    assert api.read(run)["verdict"] == "PASS"
