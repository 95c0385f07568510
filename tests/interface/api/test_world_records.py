"""What the record shows of a team's world: changes, sentences, replay and reports."""

import pytest

from tests.support.worlds import doing, scenario, solved_by, step, store

pytestmark = pytest.mark.usually_on("sqlite")

CANCEL = step("cancel_order", order_id="1")


@pytest.fixture
def world(api):
    return api.post("/v1/worlds", store())


def test_an_attempt_shows_each_change_beside_what_the_solution_expected(api, stub, world):
    tags = [step("tag", order_id="3", tag=each) for each in "ab"]
    solution = solved_by(CANCEL, step("refund", order_id="1", amount=5), *tags, unordered=["orders.*.tags"])
    api.post("/v1/scenarios", scenario(solution))
    agent = doing(step("refund", order_id="1", amount=5), step("cancel_order", order_id="2"), tags[1])

    run = api.run(stub(agent).url, "one")

    attempt = api.attempt(run)
    assert [tuple(each.values()) for each in attempt["changes"]] == [
        ("orders", "1", "status", "pending", "pending", True, "canceled", []),
        ("orders", "1", "refunded", 0, 5, False, None, []),
        ("orders", "2", "status", "pending", "canceled", True, "pending", []),
        ("orders", "3", "tags", [], ["b"], True, ["a", "b"], []),
    ]
    assert api.export(run, "json").json()["scenarios"][0]["attempts"][0] == attempt
    assert run["worlds"] == [{"world_id": world["world_id"], "key": "store", "name": "A store", "version": 1}]
