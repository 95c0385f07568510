"""No request can make a server run code, or use an agent that only a client can run."""

import pytest

from tests.support.api import PUBLIC

CASES = [{"design": {"turns": [{"input": "Hi", "checks": [{"type": "contains", "value": "ok"}]}]}}]
REFUSAL = "runs only on the machine where `testigo run` is typed"


@pytest.mark.parametrize("key", ["python", "command", "start", "interpreter", "program"])
@pytest.mark.parametrize("protocol", ["http", "client"])
def test_a_server_refuses_the_keys_that_name_code(api, stub, tmp_path, key, protocol):
    code, config = {key: f"touch {tmp_path / 'ran'}"}, {"base_url": stub(lambda _: "ok").url}
    file = {"file": "testigo.yaml", "protocol": protocol, "config": config, "cases": CASES}

    for extra in (code, {"config": config | code}, {"config": config | {"message_config": code}}):
        assert key in api.post("/v1/file-runs", file | extra, 400)["detail"]
    api.connect(config["base_url"], status=400, protocol=protocol, messageConfig=code)

    assert not (tmp_path / "ran").exists()


def test_only_a_file_run_can_use_an_agent_that_the_client_runs(api, tmp_path):
    config = {"base_url": f"touch {tmp_path / 'ran'}"}
    run = api.post("/v1/file-runs", {"file": "f", "protocol": "client", "config": config, "cases": CASES}, 202)
    api.post(f"/v1/test-runs/{run['test_run_id']}/cancel", {}, 200)
    [connection] = api.get(f"{PUBLIC}/agent-connections")
    id, path = connection["id"], f"{PUBLIC}/agent-connections/{connection['id']}"

    refusals = [
        api.post(f"{path}/test", {}, 409),
        api.post("/v1/agent-builds", {"agent_connection_id": id, "label": "v1"}, 409),
        api.post(f"{PUBLIC}/test-plans", {"name": "Plan", "agentConnectionId": id, "scheduleCron": "0 3 * * *"}, 409),
        api.trigger(api.plan(api.suite(api.case())), 409, agentConnectionId=id),
    ]

    assert all(REFUSAL in each["detail"] for each in refusals)
    assert api.request("PATCH", path, json={"baseUrl": "other.py:answer"}).status_code == 400
    assert not (tmp_path / "ran").exists()
