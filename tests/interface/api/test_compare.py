"""Comparing and exporting runs."""

import csv
import io

from pypdf import PdfReader

from tests.support.agents import carefully
from tests.support.stub_agent import Raw


def scripted(stub, *ways):
    """An agent that meets its nth request in the nth way."""
    answers = {"pass": carefully, "fail": lambda request: "No.", "err": lambda request: Raw(500)}
    remaining = iter(ways)
    return stub(lambda request: answers[next(remaining)](request)).url


def test_all_seven_kinds_of_change_come_from_the_events_alone(api, stub):
    shared = ["refund_full", "refund_partial", "cancel_undo", "plan_pause", "plan_downgrade"]
    before = scripted(stub, "pass", "fail", "fail", "pass", "pass", "fail")
    after = scripted(stub, "fail", "pass", "fail", "pass", "err", "fail")
    base = api.run(before, *shared, "refund_remaining", concurrency=1)
    head = api.run(after, *shared, "cancel_period_end", concurrency=1)

    comparison = api.compare(base, head)
    for table in ("resources", "attempts", "case_labels"):
        api.sql(f"DELETE FROM {table} WHERE log_id = :log")

    assert api.compare(base, head) == comparison
    changes = {each["template_key"]: each for each in comparison["scenarios"]}
    assert {key: each["change"] for key, each in changes.items()} == {
        "refund_full": "broke",
        "refund_partial": "fixed",
        "cancel_undo": "still_failing",
        "plan_pause": "unchanged",
        "plan_downgrade": "inconclusive",
        "refund_remaining": "removed",
        "cancel_period_end": "added",
    }
    assert set(comparison["counts"].values()) == {1}
    assert comparison["scenarios"][0]["change"] == "broke"
    assert (comparison["base"]["pass_rate"], comparison["head"]["pass_rate"]) == (base["pass_rate"], head["pass_rate"])
    assert {key for key, each in changes.items() if each["newly_failing_checks"]} == {
        "refund_full",
        "cancel_period_end",
    }
    assert {key for key, each in changes.items() if each["newly_passing_checks"]} == {"refund_partial"}
    assert "€49.00" in changes["refund_full"]["failures"][0]["expected"]


def test_only_an_edit_that_could_change_a_verdict_counts_as_one(api, stub):
    url = stub().url
    base = api.run(url, "refund_full", "cancel_undo")
    renamed, reworded = (f"/v1/scenarios/{each['scenario_id']}" for each in base["scenarios"])
    api.patch(renamed, {"name": "Another name"})
    api.patch(reworded, {"turns": ["Please do not cancel after all."]})

    comparison = api.compare(base, api.run(url, "refund_full", "cancel_undo"))

    assert [each["definition_changed"] for each in comparison["scenarios"]] == [False, True]
    assert api.read(base) == base


def test_a_run_that_has_not_ended_cannot_be_compared(api, stub):
    agent = stub(lambda request: agent.closing.wait())
    run = api.start("refund_full", agent_build_id=api.build(agent.url))

    assert api.compare(run, run, 409)["code"] == "invalid_state"


def test_each_export_holds_expected_beside_observed_and_keeps_a_reply_as_text(api, stub):
    bystander = stub()
    reply = f'=HYPERLINK("x") <img src="{bystander.url}/x.png"> Привет 你好 ñ'
    run = api.run(stub(lambda request: reply).url, "refund_full", repeats=2)

    report = api.export(run).json()
    rows = list(csv.DictReader(io.StringIO(api.export(run, "csv").content.decode())))
    pdf = api.export(run, "pdf")

    assert report["scenarios"][0]["attempts"] == [api.attempt(run, number=n) for n in (1, 2)]
    assert report["checkpoint"].startswith(f"testigo/{api.organization_id}\n")
    assert [row["reply"] for row in rows] == [f"'{reply}"] * 2
    text = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf.content)).pages)
    assert all(words in text for words in ("FAIL", "€49.00", "Привет", "你好", "<img"))
    assert pdf.headers["Content-Disposition"] == 'attachment; filename="testigo-run-1.pdf"'
    assert bystander.requests == []
