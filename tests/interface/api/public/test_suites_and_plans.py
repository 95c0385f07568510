"""Suites, plans and their memberships."""

import pytest

from tests.support.api import PUBLIC
from tests.support.tenants import Tenant

SUITES, PLANS = f"{PUBLIC}/test-suites", f"{PUBLIC}/test-plans"


def test_a_suite_keeps_its_cases_in_order_and_each_once(api):
    one, two, three = (api.case(text) for text in "123")
    suite = api.suite()
    path = f"{SUITES}/{suite['id']}"

    api.post(f"{path}/test-cases", {"testCaseId": one["id"], "sortOrder": 5})
    assert api.post(f"{path}/test-cases", {"testCaseId": two["id"]}, key="k")["sortOrder"] == 6
    api.post(f"{path}/test-cases", {"testCaseId": three["id"], "sortOrder": 1})

    assert [item["testCase"]["input"] for item in api.get(path)["items"]] == ["3", "1", "2"]
    assert api.post(f"{path}/test-cases", {"testCaseId": one["id"]}, 409)["code"] == "duplicate_membership"
    assert api.post(f"{path}/test-cases", {"testCaseId": two["id"]}, 200, key="k")["idempotent"]
    api.delete(f"{path}/test-cases/{one['id']}")
    after = api.get(path)
    api.delete(f"{path}/test-cases/{one['id']}")
    assert (api.get(path), after["testCount"]) == (after, 2)
    assert [each["id"] for each in api.get(SUITES, containsTestCaseId=two["id"])["data"]] == [suite["id"]]
    assert api.get(SUITES, containsTestCaseId=one["id"])["data"] == []


def test_a_suite_is_patched_found_deleted_and_restored(api):
    suite = api.suite(name="Smoke", description="Quick", tags=["ci"])
    path = f"{SUITES}/{suite['id']}"
    api.suite(name="Other")

    patched = api.patch(path, {"description": None})

    assert (patched["description"], patched["name"], patched["tags"]) == (None, "Smoke", ["ci"])
    assert [len(api.get(SUITES, **each)["data"]) for each in ({}, {"tags": "ci"}, {"search": "smo"})] == [2, 1, 1]
    api.patch(path, {"testCount": 3}, 400)
    api.delete(path)
    api.delete(path)
    api.get(path, 404)
    assert api.get(path, isActive="false")["isActive"] is False
    assert api.patch(path, {"isActive": True}) == api.get(path)


def test_linking_across_projects_is_a_conflict_and_across_organisations_not_found(api):
    sibling, stranger = api.sibling(), Tenant(api.running)
    links = {
        f"{SUITES}/{api.suite()['id']}/test-cases": lambda other: {"testCaseId": other.case()["id"]},
        f"{PLANS}/{api.plan()['id']}/suites": lambda other: {"testSuiteId": other.suite()["id"]},
    }
    for path, body in links.items():
        problem = api.post(path, body(sibling), 409)
        assert problem["code"] == "invalid_state"
        assert api.project_id in problem["detail"] and sibling.project_id in problem["detail"]
        api.post(path, body(stranger), 404)


def test_a_new_plan_is_an_empty_draft_made_by_its_key(api):
    plan = api.post(PLANS, {"name": "Release", "scheduleCron": "0 3 * * 1"})

    assert (plan["status"], plan["suites"], plan["executionCount"]) == ("draft", [], 0)
    assert plan["createdBy"] == f"apikey:{api.issued.key.prefix}"
    assert api.get(f"{PLANS}/{plan['id']}") == plan


@pytest.mark.parametrize(
    "body", [{"status": "running"}, {"status": "archived"}, {"scheduleCron": "daily"}, {"name": " "}]
)
def test_a_plan_cannot_be_made_in_just_any_state(api, body):
    assert api.post(PLANS, {"name": "P"} | body, 400)["field"] == next(iter(body))


def test_a_plan_is_patched_listed_linked_and_deleted(api, stub):
    first, second, connection = api.suite(api.case()), api.suite(), api.connect(stub().url)
    plan, other = api.plan(first), api.plan()
    path = f"{PLANS}/{plan['id']}"

    patched = api.patch(path, {"status": "archived", "agentConnectionId": connection["id"]})
    api.post(f"{path}/suites", {"testSuiteId": second["id"], "sortOrder": -1})

    assert patched["defaultAgentConnectionId"] == connection["id"]
    for body in ({"status": "completed"}, {"isActive": False}, {"projectId": api.project_id}):
        api.patch(path, body, 400)
    assert [(each["id"], each["testCount"]) for each in api.get(path)["suites"]] == [
        (second["id"], 0),
        (first["id"], 1),
    ]
    assert api.post(f"{path}/suites", {"testSuiteId": first["id"]}, 409)["code"] == "duplicate_membership"
    before = api.get(path)
    for _ in range(2):
        api.delete(f"{path}/suites/{second['id']}")
    assert api.get(path)["updatedAt"] > before["updatedAt"]
    assert [(each["id"], each["suiteCount"]) for each in api.get(PLANS, status="archived")] == [(plan["id"], 1)]
    assert len(api.get(PLANS, limit=1)) == 1
    for _ in range(2):
        api.delete(path)
    assert [each["id"] for each in api.get(PLANS)] == [other["id"]]
