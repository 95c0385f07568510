"""Changing, deleting and trying agent connections."""

import pytest

from application.identity.organizations import update_organization
from domain.identity.keys import Scope
from tests.support.api import PUBLIC, Client
from tests.support.stub_agent import Raw
from tests.support.tenants import Tenant

CONNECTIONS = f"{PUBLIC}/agent-connections"
AUTH = {"type": "bearer", "token": "first-secret-c123"}


def smoke(api, connection, status=200, **body):
    return api.post(f"{CONNECTIONS}/{connection['id']}/test", body, status)


def test_a_masked_secret_makes_the_round_trip_and_a_blob_is_replaced_whole(api, stub):
    agent = stub()
    made = api.connect(
        agent.url, authConfig=AUTH, messageConfig={"timeoutMs": 5000, "retries": 1}, templateVars={"a": 1}
    )
    changes = {"authConfig": made["authConfig"], "messageConfig": {"retries": 2}, "templateVars": None}

    patched = api.patch(f"{CONNECTIONS}/{made['id']}", changes | {"baseUrl": f"{agent.url}/v2"})

    assert {name: patched[name] for name in changes} == changes
    assert smoke(api, made)["ok"]
    assert (agent.requests[0].path, agent.requests[0].headers["Authorization"]) == ("/v2", "Bearer first-secret-c123")
    for body in ({"protocol": "websocket"}, {"projectId": api.project_id}, {}):
        api.patch(f"{CONNECTIONS}/{made['id']}", body, 400)


def test_a_stored_secret_is_never_sent_to_a_new_host(api, stub):
    made, elsewhere = api.connect(stub().url, authConfig=AUTH), stub().url
    path = f"{CONNECTIONS}/{made['id']}"

    for body in ({"baseUrl": elsewhere}, {"baseUrl": elsewhere, "authConfig": made["authConfig"]}):
        assert api.patch(path, body, 400)["field"] == "authConfig.token"
    assert api.patch(path, {"baseUrl": elsewhere, "authConfig": AUTH})["baseUrl"] == elsewhere


def test_history_shows_that_a_secret_changed_even_if_it_ends_alike(api, stub):
    made = api.connect(stub().url, authConfig=AUTH)
    api.patch(f"{CONNECTIONS}/{made['id']}", {"authConfig": made["authConfig"], "name": "Renamed"})
    api.patch(f"{CONNECTIONS}/{made['id']}", {"authConfig": AUTH | {"token": "other-secret-c123"}})

    _, renamed, rotated = api.get(f"/v1/audit/resources/{made['id']}/history")["data"]

    assert [change["field"] for change in renamed["changes"]] == ["name"]
    assert rotated["changes"] == [
        {"field": "authConfig.token", "before": "***c123", "after": "***c123", "secret": True}
    ]


def test_a_deleted_connection_can_be_restored(api, stub):
    made = api.connect(stub().url)
    path = f"{CONNECTIONS}/{made['id']}"
    for _ in range(2):
        api.delete(path)

    assert (api.get(CONNECTIONS), len(api.get(CONNECTIONS, isActive="false"))) == ([], 1)
    smoke(api, made, 409)
    assert api.patch(path, {"isActive": True})["isActive"]


def test_the_smoke_test_has_a_limit_for_each_connection_and_key(api, stub):
    agent = stub(lambda request: f"{request.json['doc']} {'x' * 5000}")
    made = api.connect(agent.url, messageConfig={"body": {"doc": "{{doc}}"}}, templateVars={"doc": "stored"})

    result = smoke(api, made, runtimeVars={"doc": "given"})

    assert (result["status"], result["ok"], result["error"]) == ("completed", True, None)
    assert result["details"] == {"protocol": "http", "statusCode": 200, "response": "given " + "x" * 994}
    assert smoke(api, made, 429)["code"] == "rate_limit_exceeded"
    assert smoke(Client(api.url, api.issue(Scope.WRITE).token), made)["details"]["response"].startswith("stored")
    failed = smoke(api, api.connect(stub(lambda request: Raw(503)).url))
    assert (failed["ok"], failed["details"]["statusCode"], "503" in failed["error"]) == (False, 503, True)
    assert api.get(f"{CONNECTIONS}/{made['id']}") == made


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::1]", "[::ffff:127.0.0.1]"])
def test_the_guard_holds_at_create_update_and_smoke_test_however_the_address_is_spelt(service, stub, host):
    api, agent = Tenant(service), stub()
    made, url = api.connect(agent.url), f"http://{host}:{agent.port}"
    update_organization(api.services, api.operator, allow_private_agents=False)

    refusals = [api.connect(url, status=400), api.patch(f"{CONNECTIONS}/{made['id']}", {"baseUrl": url}, 400)]
    refusals += [smoke(api, made, 400), api.connect(f"ftp://{host}", status=400)]

    assert {(each["code"], each["field"]) for each in refusals} == {("validation_failed", "baseUrl")}
    probe = {"url": url, "checks": [{"path": "a", "type": "changed"}]}
    assert api.case(design={"turns": [{"input": "x"}], "probe": probe}, status=400)["field"] == "design.probe.url"
    assert agent.requests == []
