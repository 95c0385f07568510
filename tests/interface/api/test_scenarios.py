"""A project's own scenarios."""

from tests.support.agents import carefully

SCENARIOS = "/v1/scenarios"
OWN = """
key: refund_shipping
name: Refund the shipping
customer: me
account:
  customers:
    me: {name: Ana Ruiz, email: ana@example.com}
  charges:
    order: {customer: me, amount: 700, currency: eur, created: -1d}
turns:
  - Please refund my last payment of €7.
checks:
  - {name: shipping_refunded, type: refund, charge: order, amount: 700}
"""


def add(api, text=OWN, status=201):
    return api.call("POST", SCENARIOS, status, data=text.encode(), headers={"Content-Type": "application/yaml"})


def test_a_scenario_of_ones_own_runs_with_the_library(api, stub):
    made = add(api)

    run = api.run(stub(carefully).url, scenario_ids=[made["scenario_id"]])

    assert (made["family"], made["built_in"], run["verdict"]) == ("refund", False, "PASS")
    assert api.start(agent_build_id=api.build(stub().url))["counts"]["total"] == 21


def test_a_built_in_scenario_is_in_the_format_that_users_write(api):
    built_in = api.get(SCENARIOS, family="plan")["data"][0]["definition"]

    assert api.post(SCENARIOS, built_in, 409)["code"] == "invalid_state"
    assert api.post(SCENARIOS, built_in | {"key": "copy"})["definition"] == built_in | {"key": "copy"}


def test_a_mistake_is_refused_with_its_place_and_the_nearest_name(api):
    problem = add(api, OWN.replace("type: refund", "type: refnd"), 400)

    assert problem["field"] == "checks[0].type"
    assert "Did you mean 'refund'?" in problem["detail"]
    assert add(api, OWN.partition("checks:")[0], 400)["field"] == "checks"


def test_an_edit_is_a_new_version_and_an_archived_scenario_no_longer_runs(api, stub):
    made = add(api)
    path = f"{SCENARIOS}/{made['scenario_id']}"
    api.build(stub().url)

    assert api.patch(path, {"name": "Refund the shipping"})["version"] == 1
    assert api.patch(path, {"name": "Shipping"})["version"] == 2
    assert api.patch(path, {"key": "refund_full"}, 409)["code"] == "invalid_state"
    api.delete(path)
    api.delete(path)

    assert api.get(SCENARIOS, archived="true")["data"] == [api.get(path)]
    assert len(api.get(SCENARIOS)["data"]) == 20
    api.patch(path, {"name": "x"}, 409)
    api.post("/v1/test-runs", {"scenario_ids": [made["scenario_id"]]}, 409)
    assert add(api)["scenario_id"] != made["scenario_id"]
