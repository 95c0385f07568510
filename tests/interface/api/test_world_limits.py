"""A world's code and its interpreter can fail without harm to the agent's verdict or to another organisation."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from application.common.slow_requests import AT_ONCE
from interface.server.serving import API_THREADS
from tests.support.api import eventually
from tests.support.tenants import Tenant
from tests.support.worlds import doing, scenario, solved_by, step, store

CANCEL = step("cancel_order", order_id="1")
pytestmark = pytest.mark.usually_on("sqlite")


def hold_up(api, monkeypatch, method):
    """Makes this organisation's code wait until the event is set. The list has an entry for each call that waits."""
    interpreter, released, waiting = api.services.interpreter, threading.Event(), []
    real = getattr(interpreter, method)

    def held(organization_id, work):
        if organization_id == api.organization_id:
            waiting.append(work)
            released.wait(30)
        return real(organization_id, work)

    monkeypatch.setattr(interpreter, method, held)
    return released, waiting


def test_slow_saves_leave_request_threads_for_others(service, api, monkeypatch):
    other, (released, waiting) = Tenant(service), hold_up(api, monkeypatch, "load")
    other.get("/v1/worlds")  # The client fetches the OpenAPI document once, and not on every thread.

    with ThreadPoolExecutor(API_THREADS) as threads:
        saves = [threads.submit(api.request, "POST", "/v1/worlds", json=store(key=f"w{n}")) for n in range(API_THREADS)]
        eventually(lambda: sum(each.done() for each in saves) == API_THREADS - AT_ONCE, 20)
        other.post("/v1/worlds", store())
        released.set()

    assert len(waiting) == AT_ONCE
    assert {each.result().status_code for each in saves} == {201, 429}


def test_slow_solutions_do_not_hold_up_another_organisations_run(service, api, stub, monkeypatch):
    def ready(tenant):
        tenant.post("/v1/worlds", store())
        made = tenant.post("/v1/scenarios", scenario(solved_by(CANCEL)))
        return {"agent_build_id": tenant.build(stub(doing(CANCEL)).url), "scenario_ids": [made["scenario_id"]]}

    slow, quick = ready(api), ready(other := Tenant(service))
    released, waiting = hold_up(api, monkeypatch, "run")
    runs = [api.start(**slow) for _ in range(7)]
    eventually(lambda: len(waiting) == len(runs), 20)

    assert other.finished(other.start(**quick))["verdict"] == "PASS"
    released.set()
    assert {api.finished(run)["verdict"] for run in runs} == {"PASS"}


def test_an_interpreter_that_cannot_start_is_named_and_is_nobodys_fault(api, stub, monkeypatch, tmp_path, caplog):
    api.post("/v1/worlds", store())
    checks = solved_by(CANCEL), {"type": "called", "tool": "cancel_order"}
    made = [api.post("/v1/scenarios", scenario(check, key=check["type"]))["scenario_id"] for check in checks]
    monkeypatch.setattr(api.services.interpreter, "_pool", None)
    monkeypatch.setenv("MONTY_BIN", str(tmp_path / "missing"))

    run = api.run(stub(doing(CANCEL)).url, scenario_ids=made)

    for attempt in (api.attempt(run, 0), api.attempt(run, 1)):
        assert attempt["verdict"] == "INCONCLUSIVE"
        assert "Testigo could not start the interpreter" in attempt["reason"]
    api.post("/v1/worlds", store(key="other"), 500)
    assert "Testigo could not start the interpreter" in caplog.text
