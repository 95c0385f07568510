"""The console, once a world has been erased."""

import re

import pytest

from interface.server.flask_app import create_app
from interface.web.cookies import csrf_token
from tests.support.people import Person, words
from tests.support.worlds import doing, scenario, solved_by, step, store

NAME = "Zenobia Quill"


@pytest.mark.usually_on("sqlite")
def test_every_page_about_it_opens_or_says_why_not_and_none_has_its_records(api, stub):
    world = api.post("/v1/worlds", store(state={"orders": {"1": {"status": NAME}}, "tickets": {}}))["world_id"]
    made = api.post("/v1/scenarios", scenario(solved_by()))["scenario_id"]
    run, admin = api.run(stub(doing(step("set_status", order_id="1", status="lost"))).url, "one"), Person(api)
    data = api.get("/v1/audit/events", action="world_data.stored")["data"][0]
    form = {"subject_id": world, "reason": "Asked.", "sure": "on", "csrf_token": csrf_token(admin.key)}

    receipt = admin.browse("POST", f"/console/audit/erasure?subject_id={world}", data=form)

    assert "The data is erased" in receipt.text
    ids = {
        "worlds": [world],
        "scenarios": [made],
        "runs": [run["test_run_id"]],
        "attempts": [api.attempt(run)["attempt_id"]],
        "audit": [world, data["resource_id"]],
    }
    pages = {}
    for rule in create_app(api.services).url_map.iter_rules():
        name = rule.endpoint.removeprefix("console.")
        for id in ids.get(name.partition(".")[0], ()) if "GET" in rule.methods else ():
            known = {"project": api.project_id, "run_id": run["test_run_id"], "position": str(data["position"])}
            path = re.sub(r"<(?:\w+:)?(\w+)>", lambda part: known.get(part[1], id), rule.rule)  # noqa: B023
            pages[name] = answer = admin.browse("GET", path)
            assert answer.status_code < 500 and NAME not in answer.text, (name, words(answer.text))
    assert all(answer.ok for name, answer in pages.items() if name.endswith((".index", ".show")))
    assert all("erased" in pages[name].text for name in ("worlds.show", "attempts.show", "runs.show"))
