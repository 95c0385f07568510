"""Runs that outlive their worker."""

import asyncio
from contextlib import closing

import pytest

from application.ports.jobs import Job, JobKind
from application.runs.execution.claiming import claim_run
from application.runs.execution.runner import drive_run
from domain.runs.run import MAX_CLAIMS_WITHOUT_PROGRESS
from tests.support.agents import carefully, give_credit
from tests.support.api import eventually
from tests.support.processes import Home
from tests.support.tenants import Tenant


@pytest.fixture
def home(tmp_path):
    """On SQLite only: tests/chaos has the takeovers on PostgreSQL, which each wait for a heartbeat to lapse."""
    with closing(Home(tmp_path)) as home:
        yield home


def test_a_killed_server_resumes_its_run_and_a_rule_broken_before_stays_broken(home, stub):
    stuck = []

    def stumble(request):
        if len(agent.requests) in (3, 4) and len(stuck) < 2:
            if "cancel" in request.json["message"].lower():
                give_credit(request)
            stuck.append(request)
            agent.closing.wait()
        return carefully(request)

    api, server, agent = home.init(), home.serve(), stub(stumble)
    keys = "refund_full", "refund_partial", "refund_remaining", "cancel_period_end", "plan_pause"
    run = api.start(*keys, agent_build_id=api.build(agent.url), concurrency=2)
    eventually(lambda: len(stuck) == 2)

    server.kill()
    server.wait()
    home.serve()
    run = api.finished(run)

    assert [each["verdict"] for each in run["scenarios"]] == ["PASS", "PASS", "PASS", "FAIL", "PASS"]
    assert run["counts"] == {"pass": 4, "fail": 1, "inconclusive": 0, "total": 5}
    assert api.get("/v1/test-runs")["data"][0]["counts"] == run["counts"]
    assert len(agent.requests) == len({each.json["session_id"] for each in agent.requests}) == 7
    retried = api.attempt(run, 3)
    assert [(each["interrupted"], len(each["sandbox_calls"])) for each in retried["earlier_tries"]] == [(True, 1)]
    assert (retried["attempt_no"], "in interrupted try 1" in retried["reason"]) == (1, True)
    assert api.key not in home.log.read_text()


@pytest.fixture
def idle(own_service):
    return Tenant(own_service(work=False))


def test_the_results_of_a_worker_that_lost_its_run_are_refused(idle, stub):
    def lose_the_run(request):
        claim_run(idle.services, job)
        return carefully(request)

    run = idle.start("refund_full", agent_build_id=idle.build(stub(lose_the_run).url))
    job = Job(JobKind.RUN, idle.organization_id, run["test_run_id"])

    asyncio.run(drive_run(idle.services, job, asyncio.Event()))

    assert (idle.read(run)["status"], idle.attempt(run)["verdict"]) == ("RUNNING", None)


def test_a_run_that_keeps_killing_its_worker_is_given_up(idle, stub):
    run = idle.start("refund_full", agent_build_id=idle.build(stub().url))
    job = Job(JobKind.RUN, idle.organization_id, run["test_run_id"])

    claims = [claim_run(idle.services, job) for _ in range(MAX_CLAIMS_WITHOUT_PROGRESS + 1)]

    assert all(claims[:-1]) and claims[-1] is None
    run = idle.read(run)
    assert (run["status"], run["verdict"], "given up" in run["error"]) == ("DONE", "INCONCLUSIVE", True)
