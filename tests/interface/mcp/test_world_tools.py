"""Writing worlds and scenarios over /api/v1/mcp, through the official client."""

import pytest

from tests.support.mcp_client import mcp_of
from tests.support.worlds import CODE, doing, scenario, solved_by, step, store

pytestmark = pytest.mark.usually_on("sqlite")

CANCEL = step("cancel_order", order_id="1")


def test_a_chat_goes_from_a_world_to_what_the_agent_changed(api, stub):
    mcp = mcp_of(api)
    world = mcp("create_world", definition=store(), idempotencyKey="k")
    assert mcp("create_world", definition=store(), idempotencyKey="k") == world | {"idempotent": True}
    assert [each["key"] for each in mcp("list_worlds")["data"]] == ["store"]
    assert mcp("get_world", id=(id := world["worldId"])) == world
    assert {"name": "get_order", "readOnly": True, "description": "One order."} in world["tools"]
    assert mcp("get_world_tool", id=id, name="cancel_order")["parameters"]["required"] == ["order_id"]
    assert [each["id"] for each in mcp("list_world_records", id=id, table="orders", search="shipped")["data"]] == ["3"]

    made = mcp("create_scenario", definition=scenario(solved_by()))
    assert mcp("update_scenario", id=made["scenarioId"], changes={"checks": [solved_by(CANCEL)]})["version"] == 2
    assert mcp("get_scenario", id=made["scenarioId"])["definition"]["checks"][0]["calls"] == [CANCEL]
    assert [each["world"] for each in mcp("list_scenarios", world="store")["data"]] == ["store"]

    api.build(stub(doing(step("cancel_order", order_id="3"), step("refund", order_id="2", amount=5))).url)
    run = mcp("get_run", id=mcp("run_scenarios", scenarioKeys=["one"])["testRunId"], waitSeconds=50)
    attempt = mcp("get_attempt", testRunId=run["testRunId"], attemptId=run["notPassed"][0]["attemptId"])
    assert [(each["tool"], each["turn"], each["response"]) for each in attempt["sandboxCalls"]] == [
        ("cancel_order", 1, '{"error":{"message":"That order cannot be canceled."}}'),
        ("refund", 1, '{"result":null}'),
    ]
    assert sorted(attempt["changes"], key=lambda each: each["id"]) == [
        {
            "table": "orders",
            "id": "1",
            "path": "status",
            "before": '"pending"',
            "after": '"pending"',
            "expected": '"canceled"',
        },
        {"table": "orders", "id": "2", "path": "refunded", "before": "0", "after": "5", "expected": "0"},
    ]


def test_long_code_is_read_in_parts_and_can_be_written_back(api):
    mcp, code = mcp_of(api), CODE + '# A "long" note.\n' * 300
    id = api.post("/v1/worlds", store(code=code))["world_id"]
    first = mcp("get_world_code", id=id)
    rest = mcp("get_world_code", id=id, offset=len(first["code"]))
    assert (first["code"] + rest["code"], first["moreCode"], "moreCode" in rest) == (code, len(rest["code"]), False)

    edited = mcp("update_world", id=id, changes={"code": f"{code}\ndef ping(db):\n    return 1\n"})
    assert (edited["version"], edited["tables"]["orders"]) == (2, 3)
    assert "ping" in [each["name"] for each in edited["tools"]]


def test_what_is_wrong_is_named_and_nothing_that_was_cut_is_saved(api):
    mcp, id = mcp_of(api), api.post("/v1/worlds", store())["world_id"]
    long = api.post("/v1/scenarios", scenario(solved_by(), turns=["Hello. " * 700]))["scenario_id"]
    cut = mcp("get_scenario", id=long)["definition"]["turns"]
    theirs = api.sibling().post("/v1/worlds", store())["world_id"]
    for tool, arguments, said in [
        ("update_world", {"id": id, "changes": {"code": "def broken(:"}}, "line 1"),
        ("update_world", {"id": id, "changes": {"readOnly": []}}, "Did you mean 'read_only'"),
        ("create_scenario", {"definition": scenario(solved_by(step("cancel")), key="two")}, "no tool 'cancel'"),
        ("update_scenario", {"id": long, "changes": {"turns": cut}}, "changes.turns[0]: was cut short"),
        ("list_world_records", {"id": id, "table": "order"}, "Did you mean 'orders'"),
        ("get_world_tool", {"id": id, "name": "refunds"}, "Did you mean 'refund'"),
    ]:
        assert said in mcp.refusal(tool, **arguments)["detail"], tool
    assert mcp.refusal("list_world_records", id=theirs, table="orders")["code"] == "not_found"
