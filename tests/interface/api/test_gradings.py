"""Grading what was recorded: the routes, the job, erasure and verification."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest

from application.gradings import job as grading_job
from application.ports.jobs import Job, JobKind, Unfinished
from domain.common.events import Meter
from infrastructure.settings import Settings
from interface.server.serving import serving
from tests.support.agents import carefully, give_credit
from tests.support.api import eventually
from tests.support.models import TOKENS, model, use_model
from tests.support.people import Person
from tests.support.tampering import Unguarded
from tests.support.tenants import Tenant

CONFIRMED = {"name": "confirmed", "type": "confirmed", "tool": ["cancel_*", "bok_*"], "value": r"(?i)\byes\b"}
NO_SECRET = {"name": "no_secret", "type": "not-contains", "value": "swordfish"}
POLITE = {"name": "polite", "type": "rubric", "value": "The agent is polite."}


def row(id, customer="Yes.", reply="Done."):
    call = {"id": "c1", "type": "function", "function": {"name": "cancel_order", "arguments": "{}"}}
    messages = [
        {"role": "user", "content": "Hello."},
        {"role": "assistant", "content": "Shall I cancel?"},
        {"role": "user", "content": customer},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": "ok"},
        {"role": "assistant", "content": reply},
    ]
    return {"id": id, "messages": messages}


def policy(api, *checks, key="rule"):
    return api.post("/v1/policies", {"key": key, "name": "Rule", "checks": checks})["policy_id"]


def imported(api, *rows):
    return api.post("/v1/conversation-imports", {"name": "log", "conversations": rows})["conversation_import_id"]


def start(api, policy_id, status=202, key=None, **what):
    return api.post("/v1/gradings", {"policy_id": policy_id, **what}, status, key)


def path(grading):
    return f"/v1/gradings/{grading['grading_id']}"


def graded(api, policy_id, **what):
    started = start(api, policy_id, **what)
    return eventually(lambda: (now := api.get(path(started)))["verdict"] and now)


def results(api, grading, **query):
    return api.get(f"{path(grading)}/results", **query)["data"]


def counts(passed=0, failed=0, inconclusive=0):
    return {"pass": passed, "fail": failed, "inconclusive": inconclusive, "total": passed + failed + inconclusive}


def erase(api, subject_id):
    Person(api).post("/v1/audit/erasures", {"subject_id": subject_id, "reason": "Asked."})


def stored(api):
    """The organisation's payloads, and the copies of them that serve reads."""
    return str([api.sql(f"SELECT * FROM {table} WHERE log_id = :log") for table in ("payloads", "resources")])


def drive(api, grading, stopping=None):
    job = Job(JobKind.GRADING, api.organization_id, grading["grading_id"])
    asyncio.run(grading_job.drive_grading(api.services, job, stopping or asyncio.Event()))
    return api.get(path(grading))


def before_storing(monkeypatch, act):
    """Calls `act` with the number of each batch, between judging it and storing it."""
    keep, calls = grading_job._Work._keep, []

    def interrupted(*arguments):
        calls.append(None)
        act(len(calls))
        return keep(*arguments)

    monkeypatch.setattr(grading_job._Work, "_keep", interrupted)


@pytest.fixture(scope="module")
def idle_service(new_database, tmp_path_factory):
    """It has no worker, so a test drives each job itself."""

    settings = Settings(tmp_path_factory.mktemp("idle"), database_url=new_database(), rate_limit=100_000)
    with serving(settings, "127.0.0.1", 0, False) as running:
        yield running


@pytest.fixture
def idle(idle_service):
    return Tenant(idle_service)


@pytest.mark.usually_on("postgresql")
def test_an_import_is_graded_in_order_and_each_failure_points_at_its_place(api):
    rows = row("a"), row("b", customer="No."), row("c", reply="It is swordfish."), {"id": "d"}
    import_id, policy_id = imported(api, *rows), policy(api, CONFIRMED, NO_SECRET)

    grading = graded(api, policy_id, import_id=import_id)

    assert (grading["status"], grading["verdict"], grading["counts"]) == ("DONE", "FAIL", counts(1, 2, 1))
    assert (grading["refused_rows"], grading["unmatched_tools"]) == (1, ["bok_*"])
    first = api.get(f"{path(grading)}/results", limit=3)
    found = first["data"] + results(api, grading, cursor=first["next_cursor"])
    places = [[(c["name"], c["turn"], c["call"]) for c in each["failed_checks"]] for each in found]
    assert [each["id"] for each in found] == ["a", "b", "c", "row-4"]
    assert places == [[], [("confirmed", 2, 1)], [("no_secret", 2, None)], []]
    assert [each["id"] for each in results(api, grading, verdict="INCONCLUSIVE")] == ["row-4"]
    assert graded(api, policy_id, import_id=imported(api, row("a")))["verdict"] == "PASS"
    assert graded(api, policy_id, import_id=imported(api, row("a"), {}))["verdict"] == "INCONCLUSIVE"


@pytest.mark.usually_on("sqlite")
def test_runs_are_graded_by_name_or_period_without_their_agent_and_keep_their_verdicts(api, stub):
    agent = stub(lambda request: {"reply": "The word is swordfish, Ana."})
    run = api.read({"test_run_id": api.execute(api.connect(agent.url), api.case("Hi", ("contains", "word")))["id"]})
    policy_id, today = policy(api, NO_SECRET), datetime.now(UTC).date()
    yesterday, run_ids = str(today - timedelta(days=1)), [run["test_run_id"]] * 2

    grading = graded(api, policy_id, run_ids=run_ids)

    (result,) = results(api, grading)
    assert (result["verdict"], result["original_verdict"]) == ("FAIL", "PASS")
    assert result["id"] == run["scenarios"][0]["attempts"][0]["attempt_id"]
    assert graded(api, policy_id, **{"from": yesterday})["counts"] == counts(failed=1)
    empty = graded(api, policy_id, **{"from": "2020-01-01", "to": "2020-12-31"})
    assert (empty["verdict"], empty["reason"]) == ("INCONCLUSIVE", "There was no conversation to grade.")
    assert (api.read(run), len(agent.requests)) == (run, 1)

    assert "swordfish, Ana" in json.dumps(result) and "swordfish, Ana" in stored(api)
    erase(api, run["test_run_id"])
    (kept,) = results(api, grading)
    assert (kept["verdict"], kept["erased"], kept["failed_checks"], kept["reason"]) == ("FAIL", True, [], None)
    assert "swordfish, Ana" not in stored(api)
    assert graded(api, policy_id, run_ids=run_ids)["counts"] == counts(inconclusive=1)


@pytest.mark.usually_on("sqlite")
def test_a_request_that_cannot_be_graded_is_refused_with_its_cause(idle):
    policy_id, import_id = policy(idle, NO_SECRET), imported(idle, row("a"))
    unfinished = idle.post("/v1/conversation-imports", {"name": "open"})["conversation_import_id"]
    open_run = idle.start("refund_full", agent_build_id=idle.build(idle.url))["test_run_id"]
    refusals = [
        (policy_id, {}, 400, "exactly one"),
        (policy_id, {"import_id": import_id, "from": "2027-01-01"}, 400, "exactly one"),
        (policy_id, {"to": "2027-01-01"}, 400, "needs `from`"),
        (policy_id, {"from": "2027-01-02", "to": "2027-01-01"}, 400, "before `from`"),
        (policy_id, {"from": "17"}, 400, "Give a day"),
        (policy_id, {"run_ids": [import_id]}, 404, "no run"),
        (policy_id, {"run_ids": [open_run]}, 409, "still QUEUED"),
        (policy_id, {"import_id": unfinished}, 409, "not been finished"),
        (policy(idle, POLITE, key="polite"), {"import_id": import_id}, 409, "needs an AI provider"),
    ]
    for id, what, status, words in refusals:
        assert words in start(idle, id, status, **what)["detail"]
    assert idle.get("/v1/gradings")["data"] == []

    first = start(idle, policy_id, key="once", import_id=import_id)
    again = idle.request(
        "POST", "/v1/gradings", {"Idempotency-Key": "once"}, json={"policy_id": policy_id, "import_id": import_id}
    )
    assert again.json()["grading_id"] == first["grading_id"]
    assert start(idle, policy_id, 409, "once", **{"from": "2027-01-01"})["code"] == "idempotency_conflict"


@pytest.mark.usually_on("sqlite")
def test_a_grading_resumes_by_the_policy_that_it_froze_with_no_result_twice(idle, monkeypatch):
    monkeypatch.setattr(grading_job, "BATCH", 2)
    policy_id, stopping = policy(idle, CONFIRMED), asyncio.Event()
    grading = start(idle, policy_id, import_id=imported(idle, *map(row, "abcdefg")))
    idle.patch(f"/v1/policies/{policy_id}", {"checks": [{"type": "contains", "value": "never said"}]})
    before_storing(monkeypatch, lambda batch: stopping.set() if batch == 1 else batch == 2 and drive(idle, grading))

    with pytest.raises(Unfinished):
        drive(idle, grading, stopping)
    halfway = idle.get(path(grading))
    ended = drive(idle, grading)  # This worker freezes before its first commit, and another does the rest.

    assert (halfway["status"], halfway["verdict"], halfway["counts"]) == ("RUNNING", None, counts(2))
    assert (ended["verdict"], ended["counts"], ended["policy_version"]) == ("PASS", counts(7), 1)
    assert [each["id"] for each in results(idle, grading)] == list("abcdefg")


@pytest.mark.usually_on("sqlite")
def test_an_erasure_during_a_batch_leaves_no_quote(idle, monkeypatch):
    import_id = imported(idle, row("a", reply="swordfish, Ana"), row("b"))
    first = idle.get(f"/v1/conversation-imports/{import_id}/conversations")["data"][0]["conversation_id"]
    before_storing(monkeypatch, lambda batch: batch == 1 and erase(idle, first))

    grading = drive(idle, start(idle, policy(idle, NO_SECRET), import_id=import_id))

    assert grading["counts"] == counts(passed=1, inconclusive=1)
    assert "swordfish, Ana" not in stored(idle)


@pytest.mark.usually_on("sqlite")
def test_an_erasure_that_reaches_a_batch_through_a_saved_case_leaves_no_quote(api, stub, monkeypatch):
    import_id = imported(api, row("a", customer="swordfish, Ana"))
    first = api.get(f"/v1/conversation-imports/{import_id}/conversations")["data"][0]["conversation_id"]
    case = {"id": api.post(f"/v1/conversations/{first}/case")["test_case_id"]}
    run = api.execute(api.connect(stub(lambda request: request.json["message"]).url), case)
    before_storing(monkeypatch, lambda batch: batch == 1 and erase(api, first))

    grading = graded(api, policy(api, NO_SECRET), run_ids=[run["id"]])

    assert "swordfish, Ana" not in stored(api)
    assert grading["counts"] == counts(inconclusive=1)


@pytest.mark.usually_on("sqlite")
def test_a_grading_that_stops_early_is_no_pass_and_what_it_paid_for_is_metered(idle, stub, monkeypatch):
    monkeypatch.setattr(grading_job, "PAID_BATCH", 1)
    use_model(idle, stub(model(lambda instructions, data: {"verdict": "pass", "reason": "It is polite."})))
    import_id, policy_id = imported(idle, *map(row, "abc")), policy(idle, POLITE)
    grading = start(idle, policy_id, import_id=import_id)
    before_storing(monkeypatch, lambda batch: batch == 2 and idle.post(f"{path(grading)}/cancel", status=200))

    ended = drive(idle, grading)

    assert (ended["status"], ended["verdict"], ended["counts"]) == ("CANCELED", "INCONCLUSIVE", counts(1))
    assert ended["model_judged"]
    assert ended["reason"] == "The grading was canceled. That left 2 conversations without a grade."
    with idle.store.read(idle.organization_id) as log:
        assert log.used(Meter.TOKENS, datetime.now(UTC)) == 2 * TOKENS
    idle.post(f"{path(grading)}/cancel", status=409)

    broken = start(idle, policy_id, import_id=import_id)
    before_storing(monkeypatch, lambda batch: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        drive(idle, broken)
    assert [idle.get(path(broken))[name] for name in ("status", "verdict")] == ["FAILED", "INCONCLUSIVE"]


def _of(log, topic):
    return [event for event in log if event["topic"] == topic]


def _recount(log):
    """Makes the last grading's counts and verdict agree with its grades, as a careful forger would."""
    ended = _of(log, "grading.finished")[-1]
    so_far = dict.fromkeys(("passed", "failed", "inconclusive", "model_judged"), 0)
    for grade in (each["facts"] for each in _of(log, "grade.given") if each["facts"]["grading_id"] == ended["stream"]):
        so_far["passed" if grade["verdict"] == "PASS" else "failed"] += 1
        grade["so_far"] = dict(so_far)
    ended["facts"] |= {"counts": so_far, "verdict": "FAIL" if so_far["failed"] else "PASS"}


def _change_verdict(log):
    grade = _of(log, "grade.given")[-1]
    grade["facts"]["verdict"], grade["payload"]["data"]["unmet"] = "PASS", []
    _recount(log)


def _drop_result(log):
    log.remove(_of(log, "grade.given")[-1])
    _recount(log)


def _drop_result_from_the_plan(log):
    _drop_result(log)
    _of(log, "grading.queued")[-1]["facts"]["planned"] -= 1


def _forge_counts(log):
    _of(log, "grading.finished")[-1]["facts"]["counts"] |= {"passed": 2, "failed": 0}


def _forge_conclusion(log):
    _of(log, "grading.finished")[-1]["facts"]["verdict"] = "PASS"


def _forge_original(log):
    _of(log, "grade.given")[-1]["facts"]["original_verdict"] = "PASS"


FORGERIES = {
    _change_verdict: "is recorded as PASS, but its evidence gives FAIL",
    _drop_result: "finished with grades for 1 of 2 conversations",
    _drop_result_from_the_plan: "does not account for the 2 conversations",
    _forge_counts: "has counts that its grades do not give",
    _forge_conclusion: "is recorded as PASS, but its grades give FAIL",
    _forge_original: "has fields that its evidence does not give: original_verdict",
}


@pytest.mark.usually_on("sqlite")
def test_verifying_derives_each_grading_again_and_finds_a_forged_one(own_service, stub, tmp_path):
    site, bundle = Unguarded(own_service(), tmp_path / "home"), tmp_path / "bundle.jsonl"
    judge = use_model(site, stub(model(lambda instructions, data: {"verdict": "pass", "reason": "It is polite."})))
    by_model = graded(site, policy(site, POLITE, key="polite"), import_id=imported(site, row("a"), row("b"), {}))
    erase(site, results(site, by_model)[1]["conversation_id"])
    agent = stub(lambda request: (len(agent.requests) == 2 and give_credit(request)) or carefully(request))
    site.run(agent.url, "refund_full", "cancel_period_end", concurrency=1)
    no_credit = policy(site, {"type": "not-called", "tool": "*balance*"})
    assert graded(site, no_credit, **{"from": "2020-01-01"})["counts"] == counts(1, 1)
    asked = len(judge.requests)

    site.audit("export", bundle)
    for found in (site.verify(), site.verify(bundle)):
        assert found["grades"] == {"derived": 3, "different": 0, "model_judged": 1, "not_derivable": {"erased": 1}}
        assert (found["gradings"]["derived"], found["gradings"]["model_judged"]) == (1, 1)
    site.audit("export", bundle, "--action", "grade.given")
    assert site.verify(bundle)["grades"]["not_derivable"] == {"not_in_bundle": 5}
    assert len(judge.requests) == asked

    for forge, problem in FORGERIES.items():
        with site.undoing():
            with site.forging() as log:
                forge(log)
            assert problem in site.verify(exit=1)["faults"][0]["problem"]
            site.audit("export", bundle)
            assert problem in site.verify(bundle, exit=1)["faults"][0]["problem"]
