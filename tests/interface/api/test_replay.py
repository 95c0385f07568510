"""The past of a resource."""

from datetime import timedelta

from application.identity.keys import revoke_key
from domain.common import clock
from domain.identity.keys import Scope
from tests.support.agents import carefully
from tests.support.api import PUBLIC, eventually

RESOURCES = "/v1/audit/resources"


def test_a_resource_is_replayed_as_its_api_showed_it(api):
    before = api.get("/v1/scenarios")["data"][0]
    id, position = before["scenario_id"], api.log_size()
    after = api.patch(f"/v1/scenarios/{id}", {"name": "Renamed"})

    assert api.get(f"{RESOURCES}/{id}", at=position) == {
        "position": position,
        "resource_type": "scenario",
        "state": before,
    }
    assert api.get(f"{RESOURCES}/{id}", at=before["created_at"])["state"] == before
    assert (
        api.get(f"{RESOURCES}/{id}", at=after["updated_at"][:10])["state"]
        == api.get(f"{RESOURCES}/{id}")["state"]
        == after
    )
    assert "did not exist yet" in api.get(f"{RESOURCES}/{id}", 404, at="2020-01-01T00:00:00+02:00")["detail"]
    api.get(f"{RESOURCES}/{id}", 400, at=10**9)
    created, renamed = api.get(f"{RESOURCES}/{id}/history")["data"]
    assert (created["actor"], renamed["actor"]) == ("operator", f"service:{api.issued.key.prefix}")
    assert {each["field"]: (each["before"], each["after"]) for each in renamed["changes"]} == {
        "name": (before["name"], "Renamed"),
        "definition.name": (before["name"], "Renamed"),
        "version": (1, 2),
    }


def test_a_run_is_replayed_halfway_and_an_attempt_shows_what_the_agent_did(api, stub):
    agent = stub(lambda request: (len(agent.requests) == 1 or agent.closing.wait()) and carefully(request))
    run = api.start("refund_full", "cancel_undo", agent_build_id=api.build(agent.url), concurrency=1)
    eventually(lambda: len(agent.requests) == 2)
    halfway, position = api.read(run), api.log_size()
    ended = api.post(f"/v1/test-runs/{run['test_run_id']}/cancel", status=200)

    states = [api.get(f"{RESOURCES}/{run['test_run_id']}", at=at)["state"] for at in (position, api.log_size())]

    assert states == [halfway, ended]
    attempt = api.attempt(run)
    assert api.get(f"{RESOURCES}/{attempt['attempt_id']}")["state"] == attempt
    first_call = attempt["sandbox_calls"][0]
    then = api.get(f"{RESOURCES}/{attempt['attempt_id']}", at=first_call["position"])["state"]
    assert (then["sandbox_calls"], then["verdict"]) == ([first_call], None)


def test_whatever_has_an_event_can_be_replayed(api, stub):
    api.run(stub(carefully).url, "refund_full")
    api.get("/v1/test-runs/none", 404)
    rows = api.get("/v1/audit/events", limit=200)["data"]

    for kind, id in {row["resource_type"]: row["resource_id"] for row in rows}.items():
        assert api.get(f"{RESOURCES}/{id}")["resource_type"] == kind
        assert api.get(f"{RESOURCES}/{id}/history")["data"][0]["changes"]


def test_a_secret_shows_as_changed_and_never_as_a_value(api, stub):
    made = api.connect(stub().url, authConfig={"type": "bearer", "token": "a-long-secret-c123"})

    history = api.get(f"{RESOURCES}/{made['id']}/history")

    assert {"field": "authConfig.token", "before": None, "after": "***c123", "secret": True} in history["data"][0][
        "changes"
    ]
    assert api.get(f"{RESOURCES}/{made['id']}")["state"] == api.get(f"{PUBLIC}/agent-connections/{made['id']}")


def test_which_keys_could_write_on_a_day(api, monkeypatch):
    start = clock.now()

    def day(number):
        return (start + timedelta(days=number)).date()

    def writers(at):
        return {key["id"] for key in api.get("/v1/keys", scope="write", at=str(at))["data"]} - {api.issued.key.id}

    short, revoked = api.issue(Scope.WRITE, day(2)).key.id, api.issue(Scope.WRITE).key.id
    api.issue(Scope.READ)
    monkeypatch.setattr(clock, "now", lambda: start + timedelta(days=5))
    later = api.issue(Scope.WRITE).key.id
    position = api.log_size()
    revoke_key(api.services, api.operator, revoked)

    assert writers(day(-1)) == set()
    assert writers(day(1)) == {short, revoked}
    assert writers(day(3)) == {revoked}
    assert writers(day(5)) == writers(position) == {revoked, later}
    assert writers(day(6)) == writers(position + 1) == {later}
