"""A team's world, when workers die and servers share the work."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import requests

from application.ports.jobs import Job, JobKind
from application.runs.execution.claiming import claim_run
from application.runs.execution.runner import drive_run
from tests.support.api import eventually
from tests.support.processes import Home
from tests.support.tenants import Tenant
from tests.support.worlds import doing, scenario, solved_by, step, store

FIVE, TEN = (step("refund", order_id="1", amount=amount) for amount in (5, 10))
FIRST_TRIES = {
    "right": ([TEN], "PASS"),
    "halfway": ([FIVE], "INCONCLUSIVE"),
    "forbidden": ([step("cancel_order", order_id="2")], "FAIL"),
}
"""What the agent does before its worker stops, and the verdict once it has done right in its second try."""


def start(api, agent, **options):
    api.post("/v1/worlds", store())
    for key in FIRST_TRIES:
        api.post("/v1/scenarios", scenario(solved_by(TEN), key=key, turns=[key]))
    return api.start(*FIRST_TRIES, agent_build_id=api.build(agent.url), **options)


def stumbling(stop):
    """An agent that calls `stop` in its first try at each scenario, and keeps their keys in `stopped`."""

    def agent(request):
        if (key := request.json["message"]) in agent.stopped:
            return doing(FIVE, FIVE)(request)
        doing(*FIRST_TRIES[key][0])(request)
        agent.stopped.add(key)
        return stop()

    agent.stopped = set()
    return agent


def assert_judged_rightly(api, run):
    assert [each["verdict"] for each in run["scenarios"]] == [verdict for _, verdict in FIRST_TRIES.values()]
    (first,) = (attempt := api.attempt(run, 1))["earlier_tries"]
    assert [each["changes"][0]["after"] for each in (first, attempt)] == [5, 10]


def test_a_server_that_is_killed_mid_attempt_gives_the_right_verdicts(tmp_path, stub):
    """On SQLite only, since a takeover on PostgreSQL waits for a heartbeat to lapse."""
    with closing(Home(tmp_path)) as home:
        api, server = home.init(), home.serve()
        agent = stub(handler := stumbling(lambda: agent.closing.wait()))
        run = start(api, agent)
        eventually(lambda: len(handler.stopped) == len(FIRST_TRIES))

        server.kill()
        server.wait()
        home.serve()

        assert_judged_rightly(api, api.finished(run))


def test_a_worker_that_takes_over_mid_attempt_gives_the_right_verdicts(own_service, stub):
    api = Tenant(own_service(work=False))
    run = start(api, stub(stumbling(lambda: claim_run(api.services, job) and "Lost.")), concurrency=1)
    job = Job(JobKind.RUN, api.organization_id, run["test_run_id"])

    for _ in range(len(FIRST_TRIES) + 1):
        asyncio.run(drive_run(api.services, job, asyncio.Event()))

    assert_judged_rightly(api, api.finished(run))
    assert api.services.verify(api.organization_id).attempts.derived == len(FIRST_TRIES)


@pytest.mark.usually_on("postgresql")
def test_parallel_calls_through_two_servers_lose_no_change(home, tmp_path, stub):
    def agent(request):
        def refund(url):
            headers = {"Authorization": f"Bearer {request.json['sandbox']['api_key']}"}
            return requests.post(f"{url}/orders/1/refunds", json={"amount": 1}, headers=headers, timeout=60).status_code

        with ThreadPoolExecutor(10) as threads:
            return str(set(threads.map(refund, [home.url, second.url] * 20)))

    with closing(Home(tmp_path, home.environment["TESTIGO_DATABASE_URL"])) as second:
        api = home.init()
        for each in (home, second):
            each.serve(TESTIGO_PUBLIC_URL=home.url)
        api.post("/v1/worlds", store())
        api.post("/v1/scenarios", scenario(solved_by(step("refund", order_id="1", amount=40))))

        attempt = api.attempt(api.run(stub(agent).url, "one"))

    assert (attempt["verdict"], attempt["transcript"][0]["reply"], attempt["earlier_tries"]) == ("PASS", "{200}", [])
