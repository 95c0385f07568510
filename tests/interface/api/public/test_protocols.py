"""WebSocket and browser agents, through the real service."""

import pytest

from tests.support.api import PUBLIC
from tests.support.chat_page import ChatPage
from tests.support.stub_socket import StubSocket
from tests.support.tenants import everything_in

pytestmark = pytest.mark.usually_on("postgresql")


def smoke(api, connection):
    return api.post(f"{PUBLIC}/agent-connections/{connection['id']}/test", status=200)


def test_a_websocket_agent_is_tried_and_run_and_one_chunk_is_no_reply(api):
    def chunks(message):
        return [{"reply": "Hel"}] + ([] if message["message"] == "stall" else [{"reply": "lo"}, "[DONE]"])

    with StubSocket(chunks) as agent:
        connection = api.connect(agent.url, protocol="websocket", messageConfig={"done": "[DONE]", "timeoutMs": 1500})

        assert smoke(api, connection)["details"] == {"protocol": "websocket", "statusCode": None, "response": "Hello"}
        execution = api.execute(connection, api.case("Hi", ("equals", "Hello")), api.case("stall", ("contains", "Hel")))

    outcomes = [(result["executionStatus"], result["verdict"]) for result in execution["results"]]
    assert outcomes == [("SUCCESS", "PASS"), ("TIMEOUT", "INCONCLUSIVE")]


def test_a_browser_agent_is_tried_and_run_and_a_failure_has_a_screenshot(api):
    with ChatPage(lambda message: "We open at nine.", login=("ana", "page-password-1")) as page:
        connection = api.connect(page.url, protocol="browser", messageConfig=page.message_config)

        assert smoke(api, connection)["details"]["response"] == "We open at nine."
        execution = api.execute(connection, *(api.case("When?", ("contains", word)) for word in ("nine", "ten")))

    assert [result["verdict"] for result in execution["results"]] == ["PASS", "FAIL"]
    path = f"/v1/test-runs/{execution['id']}/attempts/{{}}/screenshot"
    passed, failed = (api.request("GET", path.format(result["id"])) for result in execution["results"])
    assert (passed.status_code, failed.content[:4], api.detail(execution, 1)["has_screenshot"]) == (
        404,
        b"\x89PNG",
        True,
    )
    assert "page-password-1" not in everything_in(api.store.database)
