"""`testigo audit verify`, on a log that has a team's world."""

import json

import pytest

from tests.support.tampering import Unguarded
from tests.support.worlds import doing, scenario, solved_by, step, store

CANCEL = step("cancel_order", order_id="1")


@pytest.fixture
def site(own_service, tmp_path, stub):
    """Its run is in the second version of a world, and fails."""
    site = Unguarded(own_service(), tmp_path / "home")
    site.patch(f"/v1/worlds/{site.post('/v1/worlds', store())['world_id']}", {"name": "Renamed"})
    site.post("/v1/scenarios", scenario(solved_by(CANCEL)))
    site.failed = site.run(stub(doing(CANCEL, step("cancel_order", order_id="2"))).url, "one")
    return site


def last(log, topic):
    return next(event for event in reversed(log) if event["topic"] == topic)


def forge_verdict(log):
    last(log, "attempt.finished")["facts"]["result"] |= {"verdict": "PASS", "cause": None}


def forge_change(log):
    last(log, "sandbox.called")["payload"]["data"]["call"]["changes"][0]["before"]["status"] = "canceled"


def forge_data(log):
    data = last(log, "world_data.stored")["payload"]["data"]
    data["data"] = data["data"].replace("pending", "shipped")


def forge_version(log):
    last(log, "sandbox.opened")["facts"]["world_ref"] = last(log, "run.queued")["facts"]["connection"]


@pytest.mark.usually_on("postgresql")
def test_what_the_holder_of_the_key_forges_in_a_world_is_caught(site):
    forgeries = {
        forge_verdict: "is recorded as PASS, but its evidence gives FAIL",
        forge_change: "has a change to a record that its world did not hold",
        forge_data: "has a change to a record that its world did not hold",
        forge_version: "a version of a world that its run had not frozen",
    }
    for forge, problem in forgeries.items():
        with site.undoing():
            with site.forging() as log:
                forge(log)
            assert problem in site.verify(exit=1)["faults"][0]["problem"]


@pytest.mark.usually_on("sqlite")
def test_only_a_bundle_has_the_data_and_one_without_it_says_what_it_cannot_derive(site, tmp_path):
    file, stored = tmp_path / "export", site.positions("world_data.stored")[0]

    def attempts(*filters):
        site.audit("export", file, *filters)
        return site.verify(file)["attempts"]

    assert attempts()["derived"] == attempts("--project", site.project_id)["derived"] == 1
    assert attempts("--from", stored + 1) == {
        "derived": 0,
        "different": 0,
        "model_judged": 0,
        "not_derivable": {"not_in_bundle": 1},
    }
    for format in ("jsonl", "csv", "ocsf"):
        site.audit("export", file, "--format", format)
        assert "world_data.stored" in file.read_text() and "shipped" not in file.read_text()
    id = site.get(f"/v1/audit/events/{stored}")["resource_id"]
    assert json.loads(site.audit("show", id).stdout)["state"].keys() == {"world_id", "size", "erased"}
