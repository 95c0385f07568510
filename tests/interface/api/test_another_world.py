"""A world that is not billing needs only its module and its line in the list of worlds."""

import pytest
import requests

from domain.sandboxes.worlds import WORLDS
from tests.support.mcp_client import Mcp

pytestmark = pytest.mark.usually_on("sqlite")

SCENARIO = {
    "key": "lamp_on",
    "name": "Light",
    "world": "lamp",
    "turns": ["It is dark."],
    "checks": [{"name": "lit", "type": "lit"}],
}


@pytest.fixture(autouse=True)
def lamp_world(monkeypatch):
    monkeypatch.setitem(WORLDS, "lamp", "tests.support.lamp_world:LampWorld")


def over_http(request):
    sandbox = request.json["sandbox"]
    requests.get(f"{sandbox['url']}/switch_on", headers={"Authorization": f"Bearer {sandbox['api_key']}"})
    return "Done."


def over_mcp(request):
    Mcp(request.json["sandbox"]["mcp_url"], request.json["sandbox"]["api_key"])("switch_on")
    return "Done."


@pytest.mark.parametrize(
    ("agent", "verdict", "calls"),
    [(over_http, "PASS", 1), (over_mcp, "PASS", 1), (lambda request: "Done.", "FAIL", 0)],
    ids=["HTTP", "MCP", "only words"],
)
def test_an_agent_is_judged_by_what_it_did_there(api, stub, agent, verdict, calls):
    scenario = api.post("/v1/scenarios", SCENARIO)

    attempt = api.attempt(api.run(stub(agent).url, scenario_ids=[scenario["scenario_id"]]))

    assert attempt["verdict"] == verdict
    assert [(call["operation"], call["write"]) for call in attempt["sandbox_calls"]] == [("switch_on", True)] * calls


def test_a_misspelt_world_is_refused_with_the_nearest_name(api):
    assert "Did you mean 'lamp'?" in api.post("/v1/scenarios", SCENARIO | {"world": "lampp"}, 400)["detail"]
