"""What the record shows of a team's world: changes, sentences, replay and reports."""

import msgspec
import pytest

from interface.cli.results import print_comparison
from interface.reports.gate_markdown import gate_markdown
from interface.views.comparisons import RunComparison
from interface.views.gates import GateReport
from tests.interface.reports.samples import words
from tests.support.api import eventually
from tests.support.models import KEY, model
from tests.support.people import Person
from tests.support.worlds import CODE, doing, scenario, solved_by, step, store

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


def test_a_call_shows_its_turn_and_the_worlds_failure_and_no_envelope_has_a_tools_name(api, stub):
    api.post("/v1/worlds", store(code=CODE.replace('list(db.find("orders", status=status))', "1 / 0")))
    api.post("/v1/scenarios", scenario({"type": "called", "tool": "open_ticket"}, turns=["Help.", "Thanks."]))
    calls = [step("open_ticket", text="Help."), step("find_orders", status="pending")]

    attempt = api.attempt(api.run(stub(lambda request: doing(calls.pop(0))(request)).url, "one"))

    first, second = attempt["sandbox_calls"]
    assert (first["tool"], first["turn"], first["problem"], second["turn"]) == ("open_ticket", 1, None, 2)
    assert "ZeroDivisionError" in second["problem"]
    assert [(each["table"], each["path"], each["absent"]) for each in attempt["changes"]] == [
        ("tickets", "", ["before"])
    ]
    failed, done = api.get("/v1/audit/events", action="sandbox.called")["data"]
    assert "called the tool “open_ticket”" in done["summary"] and "it was done, changing 1 record." in done["summary"]
    assert (done["failure"], failed["failure"]) == (None, "error") and "the world failed on it" in failed["summary"]
    assert "open_ticket" not in str([bytes(row[0]) for row in api.sql("SELECT envelope FROM events")])


def test_a_scenario_that_cannot_be_set_up_is_a_failure_in_the_audit_log(api, stub, world):
    api.post("/v1/scenarios", scenario(solved_by(CANCEL)))
    api.patch(f"/v1/worlds/{world['world_id']}", {"state": {"orders": {}, "tickets": {}}})

    run = api.run(stub().url, "one")

    (opened,) = api.get("/v1/audit/events", action="sandbox.opened")["data"]
    assert (opened["failure"], api.attempt(run)["changes"]) == ("setup_failed", [])
    assert "in version 2 of the world “A store”" in opened["summary"]


def test_a_comparison_names_an_edited_world_and_not_a_renamed_one(api, stub, world):
    api.post("/v1/scenarios", scenario(solved_by(CANCEL)))
    runs, agent = [], stub(doing(CANCEL))
    for change in ({}, {"name": "Renamed"}, {"code": f"{CODE}\n# A note."}):
        api.patch(f"/v1/worlds/{world['world_id']}", change)
        runs.append(api.run(agent.url, "one", "refund_full"))

    renamed, edited = api.compare(*runs[:2]), api.compare(*runs[1:])

    assert (renamed["edited"], edited["edited"]) == (0, 1)
    assert {each["template_key"]: each["world_changed"] for each in edited["scenarios"]} == {
        "one": True,
        "refund_full": False,
    }


def test_a_baseline_forgives_a_missing_change_only_if_it_was_missing_before(api, stub, world):
    refund = step("refund", order_id="1", amount=5)
    api.post("/v1/scenarios", scenario(solved_by(CANCEL, refund)))
    base, same, worse = (api.run(stub(doing(*calls)).url, "one") for calls in ([CANCEL], [CANCEL], []))

    gates = [
        api.post(f"/v1/test-runs/{run['test_run_id']}/gate", {"baseline": base["test_run_id"]}, 200)
        for run in (same, worse)
    ]

    assert [each["not_passed"][0]["forgiven"] for each in gates] == [True, False]


def test_reports_name_tools_and_paths_and_what_was_not_checked(api, stub):
    api.post("/v1/worlds", store(tools={"alert": {"description": "Pages.", "forward": stub().url}}, read_only=[]))
    api.post("/v1/scenarios", scenario(solved_by(CANCEL, step("tag", order_id="1", tag="a; b"))))

    run = api.run(stub(doing(step("cancel_order", order_id="2"))).url, "one")

    gaps = [each["code"] for each in api.export(run, "json").json()["not_checked"]]
    assert gaps == ["reply_truth", "forwarded_effects", "privacy", "repeats"]
    junit, pdf = api.export(run, "junit").text, words(api.export(run, "pdf").content)
    assert 'orders.1.tags[0]: expected "a; b", observed nothing' in junit
    assert 'call: cancel_order(order_id="2"): done' in junit
    assert 'cancel_order(order_id=""2""): done' in api.export(run, "csv").text
    assert 'orders.2.status "pending" "canceled"' in pdf and "A store, version 1" in pdf
    gate = msgspec.convert(api.post(f"/v1/test-runs/{run['test_run_id']}/gate", {}, 200), GateReport)
    assert '` orders.1.status = "canceled" `<br>` orders.1.tags[0] = "a; b" `' in gate_markdown(gate)
    assert not any(word in pdf for word in ("refund", "account", "/tools/"))


def test_the_judge_writes_a_note_on_an_attempt_in_a_world(api, stub, world):
    judge = stub(model(lambda instructions, data: {"score": 0.9, "explanation": "Clear."}))
    provider = {"base_url": f"{judge.url}/v1", "model": "judge", "api_key": KEY}
    Person(api).call("PUT", "/v1/organization/ai-provider", 200, json=provider)
    api.post("/v1/scenarios", scenario(solved_by(CANCEL)))

    run = api.run(stub(doing(CANCEL)).url, "one")

    assert eventually(lambda: api.attempt(run)["judge_notes"])[0]["text"] == "Clear."


def test_the_terminal_and_the_overview_say_that_what_broke_is_in_an_edited_world(api, stub, world, capsys):
    api.post("/v1/scenarios", scenario(solved_by(CANCEL)))
    base = api.run(stub(doing(CANCEL)).url, "one")
    api.patch(f"/v1/worlds/{world['world_id']}", {"description": "Edited."})
    head = api.run(stub().url, "one")

    print_comparison(msgspec.convert(api.compare(base, head), RunComparison))

    printed = capsys.readouterr().out
    assert "PASS -> FAIL (its world was edited)" in printed
    assert 'orders.1.status: expected "canceled", observed "pending"' in printed
    assert "'definition_changed': True" in str(api.get("/v1/overview"))
