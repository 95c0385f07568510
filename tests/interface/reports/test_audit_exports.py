"""Each format, from a real log, through the real route."""

import csv
import json
from datetime import datetime
from functools import cache
from io import StringIO
from types import SimpleNamespace

import pytest
from jsonschema import Draft202012Validator
from ocsf_json_schema import OcsfJsonSchemaEmbedded, get_ocsf_schema

from application.audit.entries import Filters
from application.audit.exporting import ExportedEvents, export_events
from domain.log.checkpoints import VerifierKey
from interface.reports import audit_pdf
from interface.reports.audit_formats import AUDIT_FORMATS
from interface.reports.ocsf import SCHEMA_VERSION, Activity, activity_of
from tests.interface.reports.samples import read, words
from tests.support.stub_agent import StubAgent
from tests.support.tenants import Tenant

NAME = '=1+1,"<b>退款</b>" & {{7*7}}'


@pytest.fixture(scope="module")
def log(service):
    """A run and a refusal, and `period`, which leaves out the exports that the tests make."""
    api = Tenant(service)
    with StubAgent() as agent:
        api.run(agent.url, settings={"name": NAME}, repeats=1)
    api.reader().post("/v1/test-runs", {}, 403)
    api.rows, after = [], {}
    while after is not None:
        page = api.get("/v1/audit/events", limit=100, **after)
        api.rows[:0] = reversed(page["data"])
        after = page["next_cursor"] and {"cursor": page["next_cursor"]}
    api.period = {"to": str(api.rows[-1]["position"])}
    api.filter = api.period | {"project_id": api.project_id}
    api.verifier_key = api.request("GET", "/v1/audit/verifier-key").text.strip()
    return api


def export(log, format, **filters):
    response = log.request("GET", "/v1/audit/export", params={"format": format, **log.period, **filters})
    assert response.status_code == 200, response.text
    return response.content


def objects(content):
    return [json.loads(line) for line in content.splitlines()]


def table(content):
    return list(csv.DictReader(StringIO(content.decode(), newline="")))


def covers_the_rows(log, checkpoint):
    return VerifierKey.parse(log.verifier_key).open(checkpoint).size > log.rows[-1]["position"]


def test_json_lines_state_the_export_and_then_give_the_rows_of_the_api(log):
    first, *rows = objects(export(log, "jsonl"))
    stated = first["export"]
    assert rows == log.rows
    assert (stated["filter"], stated["count"], stated["verifier_key"]) == (log.filter, len(rows), log.verifier_key)
    assert covers_the_rows(log, stated["checkpoint"])


def test_every_csv_row_has_its_event_and_states_the_export(log):
    for row, event in zip(table(export(log, "csv")), log.rows, strict=True):
        assert json.loads(row["details"]) == event["details"]
        assert all(row[name] == str(value or "") for name, value in event.items() if name != "details")
        assert (json.loads(row["export_filter"]), int(row["export_count"])) == (log.filter, len(log.rows))
        assert covers_the_rows(log, row["checkpoint"])


def test_no_csv_cell_is_a_formula_even_if_a_sentence_starts_with_one(log, monkeypatch):
    monkeypatch.setattr("application.audit.entries.sentence", lambda *_: "=cmd@example.com made a key.")
    assert {row["summary"] for row in table(export(log, "csv"))} == {"'=cmd@example.com made a key."}


def test_an_export_of_nothing_says_so(log):
    nothing = {"actor": "system:nobody"}
    [first], [row] = objects(export(log, "jsonl", **nothing)), table(export(log, "csv", **nothing))
    assert (first["export"]["count"], row["export_count"], row["position"]) == (0, "0", "")
    assert json.loads(row["export_filter"]) == log.filter | nothing
    assert export(log, "ocsf", **nothing) == b""
    assert "No event matches." in words(export(log, "pdf", **nothing))


@cache
def ocsf_validator():
    schemas = OcsfJsonSchemaEmbedded(get_ocsf_schema(version=SCHEMA_VERSION))
    return Draft202012Validator(schemas.get_class_schema("api_activity", []))


def test_every_ocsf_line_is_valid_against_the_published_schema(log):
    validator = ocsf_validator()
    for line, event in zip(objects(export(log, "ocsf")), log.rows, strict=True):
        validator.validate(line)
        assert line["type_uid"] == 600300 + line["activity_id"]
        assert line["time"] == round(datetime.fromisoformat(event["occurred_at"]).timestamp() * 1000)
        assert (line["metadata"]["sequence"], line["message"]) == (event["position"], event["summary"])
        assert (line["actor"]["user"]["uid"], line["api"]["operation"]) == (event["actor"], event["action"])
        stated = line["unmapped"]["export"]
        assert (stated["filter"], stated["count"]) == (log.filter, len(log.rows))
    assert covers_the_rows(log, stated["checkpoint"])
    assert not validator.is_valid(line | {"src_endpoint": {}})


def test_in_ocsf_a_refusal_is_a_failure_that_shows_what_was_tried_and_a_verdict_is_not(log):
    lines = {line["api"]["operation"]: line for line in objects(export(log, "ocsf"))}
    assert [action for action, line in lines.items() if line["status_id"] != 1] == ["request.refused"]
    refusal = lines["request.refused"]
    assert (refusal["status_id"], refusal["status_code"], refusal["activity_name"]) == (2, "403", "Create")
    assert [lines[action]["activity_id"] for action in ("api_key.issued", "run.queued", "run.finished")] == [1, 1, 3]


@pytest.mark.parametrize(
    ("topic", "activity"),
    [
        ("widget.created", Activity.CREATE),
        ("widget.updated", Activity.UPDATE),
        ("widget.deleted", Activity.DELETE),
        ("widget.exported", Activity.READ),
        ("widget.file_downloaded", Activity.READ),
        ("widget.polished", Activity.UPDATE),
        ("api_key.revoked", Activity.DELETE),
        ("erasure.performed", Activity.DELETE),
    ],
)
def test_the_ocsf_activity_follows_from_the_topic(topic, activity):
    assert activity_of(SimpleNamespace(TOPIC=topic)) == activity


@pytest.mark.parametrize("format", ["jsonl", "csv", "ocsf"])
def test_a_line_leaves_before_the_next_event_is_read(log, format, monkeypatch):
    with export_events(log.services, log.operator, Filters(), format) as extract:
        records = extract.records()
        monkeypatch.setattr(ExportedEvents, "records", lambda _: records)
        lines = AUDIT_FORMATS[format].render(extract)
        assert next(lines) and next(lines)
        assert len(list(records)) >= extract.count - 2


def test_the_pdf_tells_a_period_and_ends_with_what_verifies_it(log):
    rows = [row for row in log.rows if row["action"] == "connection.created"]
    pdf = export(log, "pdf", action="connection.*", **{"from": "2020-01-01"})
    text, when = words(pdf), rows[0]["occurred_at"][:19].replace("T", " ")
    assert f"From 2020-01-01 to position {log.period['to']}" in text
    assert "Acme" in text and "action = connection.*" in text
    assert f"{rows[0]['position']} {when} {rows[0]['summary']}" in text and NAME in text
    assert log.verifier_key in text
    assert covers_the_rows(log, read(pdf).attachments["checkpoint.txt"][0].decode())
    assert "Left out" not in text


def test_a_full_pdf_counts_everything_and_keeps_what_people_did_before_the_steps_of_runs(log, monkeypatch):
    steps = [row for row in log.rows if row["resource_type"] in ("attempt", "sandbox")]
    others = [row for row in log.rows if row not in steps]
    monkeypatch.setitem(audit_pdf.CAPS, "events", len(others) + 1)
    text = words(export(log, "pdf"))
    listed = [row for row in log.rows if f" {row['position']} {row['occurred_at'][:10]} " in text]
    assert listed == [row for row in log.rows if row in [*others, steps[0]]]
    assert f"This list has {len(listed)} of the {len(log.rows)} events." in text
    assert f"Left out are {len(steps) - 1} events inside test runs" in text
    assert f"attempt.finished {sum(row['action'] == 'attempt.finished' for row in steps)} " in text
    assert f"The agent {sum(row['actor'].startswith('agent:') for row in steps)} " in text


def test_a_pdf_says_when_even_what_people_did_is_left_out(log, monkeypatch):
    requested = sum(row["actor"].startswith(("operator", "service:")) for row in log.rows)
    monkeypatch.setattr(audit_pdf, "CAPS", {"events": 2, "actors": 1})
    text = words(export(log, "pdf"))
    assert f"Left out are {requested - 2} events by people and keys," in text
    assert "Showing 1 of 5 actors." in text
