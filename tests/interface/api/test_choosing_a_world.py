"""Listing and running the scenarios of one world."""

import pytest

from tests.support.worlds import doing, scenario, solved_by, store


@pytest.fixture
def keys(api):
    api.post("/v1/worlds", store())
    return [api.post("/v1/scenarios", scenario(solved_by(), key=key))["template_key"] for key in ("one", "two")]


def listed(api, **query):
    page = api.get("/v1/scenarios", **query)
    return [each["template_key"] for each in page["data"]], page["next_cursor"]


def test_scenarios_are_listed_by_world_a_page_at_a_time(api, keys):
    first, cursor = listed(api, world="store", limit=1)

    assert (first, listed(api, world="store", limit=1, cursor=cursor)) == (["one"], (["two"], None))
    assert listed(api, world="billing")[0] + keys == listed(api)[0]
    assert listed(api, world="nowhere") == ([], None)


def test_a_run_takes_the_scenarios_of_one_world(api, stub, keys):
    build = {"agent_build_id": api.build(stub(doing()).url)}

    def refusal(status=400, key=None, **choice):
        return api.post("/v1/test-runs", build | choice, status, key)["detail"]

    run = api.finished(api.post("/v1/test-runs", build | {"world": "store"}, 202, "once"))

    assert (run["verdict"], len(run["scenarios"])) == ("PASS", len(keys))
    assert "Did you mean 'store'?" in refusal(world="stor")
    assert "'refund_full' is set in another world" in refusal(world="store", scenario_keys=["one", "refund_full"])
    assert "choice of scenarios" in refusal(409, "once", world="billing")
