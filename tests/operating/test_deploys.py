"""A server is killed, stopped or frozen beside a live worker, while agents that hide their errors call it."""

import signal
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import replace

import pytest
import requests

from infrastructure.settings import Settings
from interface.server.serving import serving
from interface.wiring import open_instance
from tests.support.agents import carefully
from tests.support.api import eventually
from tests.support.processes import free_port
from tests.support.tenants import Tenant


def quietly(request, method, path, url=None, **options):
    sandbox = request.json["sandbox"]
    with suppress(requests.RequestException):
        address = (url or sandbox["url"]) + path
        return requests.request(method, address, auth=(sandbox["api_key"], ""), timeout=1, **options)


def credit_quietly(request, url=None):
    path = f"/v1/customers/{request.json['customer_id']}/balance_transactions"
    quietly(request, "POST", path, url, data={"amount": -500, "currency": "eur"})


@pytest.mark.usually_on("postgresql")
def test_no_verdict_is_wrong_through_a_kill_a_deploy_or_a_freeze(home, stub):
    def wrong(request):
        reply = carefully(request)
        with during_the_fault():
            credit_quietly(request)
        return reply

    def right(request):
        with during_the_fault():
            reachable = quietly(request, "GET", "/v1/charges")
        return carefully(request) if reachable else "I will see to it."

    def during_the_fault():
        stack = ExitStack()
        if not over.is_set():
            meeting.wait()
            meeting.wait()
            stack.callback(meeting.wait)
        return stack

    api, server = home.init(), home.serve("--no-worker")
    home.worker()
    builds = [api.build(stub(agent).url) for agent in (wrong, right)]
    verdicts = {}
    for fault in (signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP):
        meeting, over = threading.Barrier(3, timeout=60), threading.Event()
        runs = [api.start("refund_full", agent_build_id=build) for build in builds]
        meeting.wait()
        over.set()
        server.send_signal(fault)
        if fault != signal.SIGSTOP:
            server.wait()
        meeting.wait()
        meeting.wait()
        if fault == signal.SIGSTOP:
            time.sleep(3)
            server.send_signal(signal.SIGCONT)
        else:
            server = home.serve("--no-worker")
        verdicts[fault.name] = [api.finished(run)["verdict"] for run in runs]

    assert verdicts == {name: ["FAIL", "PASS"] for name in ("SIGKILL", "SIGTERM", "SIGSTOP")}
    assert home.json("audit", "verify")["verified"]


@pytest.fixture
def settings(new_database, tmp_path, monkeypatch):
    monkeypatch.setattr("infrastructure.store.roster.GONE_AFTER_S", 2)
    public_url = f"http://127.0.0.1:{free_port()}"
    return Settings(tmp_path, database_url=new_database(), rate_limit=100_000, public_url=public_url)


def port_of(settings):
    return int(settings.public_url.rpartition(":")[2])


def test_a_healthy_server_does_not_vouch_for_one_that_stopped_behind_the_same_balancer(settings, stub):
    def sent_to_the_stopped_server(request):
        url = other.url if len(agent.requests) == 1 else None
        stack.close()
        credit_quietly(request, url)
        return carefully(request)

    with serving(settings, "127.0.0.1", port_of(settings)) as running, ExitStack() as stack:
        other = stack.enter_context(serving(settings, "127.0.0.1", 0, work=False))
        api, agent = Tenant(running), stub(sent_to_the_stopped_server)

        attempt = api.attempt(api.run(agent.url, "refund_full"))

    assert attempt["verdict"] == "FAIL"
    assert [each["interruption"] for each in attempt["earlier_tries"]] == ["server_unavailable"]


def test_no_try_starts_while_the_server_at_the_sandboxs_address_is_gone(settings, stub, caplog):
    agent = stub(carefully)
    with serving(settings, "127.0.0.1", port_of(settings), work=False):
        pass

    with serving(replace(settings, public_url=None), "127.0.0.1", 0, work=False) as elsewhere:
        api = Tenant(elsewhere)
        run = api.start("refund_full", agent_build_id=api.build(agent.url))
        with open_instance(settings) as worker, worker.working():
            eventually(lambda: "waiting for a server" in caplog.text)
            assert agent.requests == []
            with serving(settings, "127.0.0.1", port_of(settings), work=False):
                assert api.finished(run)["verdict"] == "PASS"


def test_a_server_that_was_taken_for_gone_comes_back(settings, stub):
    with serving(settings, "127.0.0.1", port_of(settings)) as running:
        with running.instance.roster._database.connect() as sql:
            sql.exec_driver_sql("UPDATE sandbox_servers SET gone = true")

        assert Tenant(running).run(stub(carefully).url, "refund_full")["verdict"] == "PASS"


def test_a_server_that_agents_cannot_reach_does_not_vouch_for_the_one_that_is_gone(settings, stub):
    agent = stub(lambda request: carefully(request) if quietly(request, "GET", "/v1/charges") else "I will see to it.")

    with serving(settings, "127.0.0.1", 0) as unreachable:
        with serving(settings, "127.0.0.1", port_of(settings), work=False):
            pass

        assert Tenant(unreachable).run(agent.url, "refund_full")["verdict"] == "INCONCLUSIVE"


def test_a_server_that_cannot_report_is_given_up_on_and_an_idle_agent_still_fails(settings, stub):
    with serving(settings, "127.0.0.1", port_of(settings)) as running:
        sick = running.instance.roster.attending("another machine", lambda: None)
        with sick:
            assert Tenant(running).run(stub().url, "refund_full")["verdict"] == "FAIL"
