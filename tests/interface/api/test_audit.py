"""Querying the log."""

import json
from base64 import b64decode
from hashlib import sha256

import pytest

from application.audit.refusals import RECORDED_A_MINUTE
from application.identity.keys import revoke_key
from domain.audit.sentences import DESCRIBERS
from domain.common.events import EVENTS
from domain.identity.keys import Scope
from infrastructure.store.tables import READ_MODELS
from tests.support.agents import carefully
from tests.support.api import Client
from tests.support.every_route import sample_requests

LOG = "/v1/audit/events"


def events(api, **filters):
    return api.get(LOG, limit=200, **filters)["data"]


def test_every_kind_of_event_has_its_sentence():
    assert set(DESCRIBERS) == set(EVENTS.values())


def test_every_change_and_every_export_leaves_an_event_and_no_other_read_does(api, stub):
    for sample in sample_requests(api, stub()):
        if not sample.for_keys or (sample.keyless and sample.method == "POST"):  # Tried in test_roles.py.
            continue
        left = events(api, request_id=sample.send(api).headers["X-Request-Id"])

        assert bool(left) == sample.leaves_event, sample
        assert sample.keyless or all(row["actor"] == f"service:{api.issued.key.prefix}" for row in left)


def test_a_run_reads_as_plain_sentences_from_the_events_alone(api, stub):
    run = api.run(stub(carefully).url, "refund_partial")
    for table in READ_MODELS:
        api.sql(f"DELETE FROM {table} WHERE log_id = :log")

    rows = events(api, subject_id=run["test_run_id"])

    attempt = "attempt 1 of “Refund one item of an order” in run 1"
    told = [row["summary"] for row in reversed(rows)]
    assert (
        told[0]
        == f"The API key {api.issued.key.prefix} asked for run 1, to test the agent connection “Agent” on 1 case."
    )
    assert f"The agent asked the sandbox to refund €30.00 during {attempt}, and it was done." in told
    assert told[-2:] == [
        f"Testigo judged {attempt} to be PASS.",
        "Testigo finished run 1, with the verdict PASS (1 passed, 0 failed, 0 inconclusive).",
    ]
    assert "createdByUserId" in rows[-1]["details"]
    assert not any("createdByUserId" in row["details"] for row in rows[:-1])


def test_filters_combine_and_pages_miss_nothing(api, stub):
    first, second = (api.run(stub().url, "refund_full") for _ in range(2))
    everything, actor = events(api), f"service:{api.issued.key.prefix}"

    def where(test):
        return [row for row in everything if test(row)]

    assert (
        events(api, action="run.*")
        == events(api, resource_type="run")
        == where(lambda row: row["action"][:4] == "run.")
    )
    assert (
        events(api, actor=actor) == events(api, actor=api.issued.key.prefix) == where(lambda row: row["actor"] == actor)
    )
    assert [row["resource_id"] for row in events(api, actor="system:runner", action="run.finished")] == [
        second["test_run_id"],
        first["test_run_id"],
    ]
    assert len(events(api, resource_id=first["test_run_id"], action="run.*")) == 3
    period = {"from": first["created_at"], "to": first["finished_at"]}
    assert events(api, **period) == where(lambda row: period["from"] <= row["occurred_at"] <= period["to"])
    assert events(api, to="2020-01-01") == []
    paged, cursor = [], None
    while True:
        page = api.get(LOG, limit=3, cursor=cursor, action="*")
        paged += page["data"]
        if (cursor := page["next_cursor"]) is None:
            break
    assert paged == everything


@pytest.mark.parametrize(
    ("filters", "says"),
    [
        ({"action": "run.finishd"}, "run.finished"),
        ({"resource_type": "runs"}, "one of"),
        ({"actor": "ana@example.com"}, "user:<id>"),
        ({"resource_id": "7"}, "UUID"),
        ({"from": "20270303"}, "2027-03-03"),
        ({"from": "2027-01-02", "to": "2027-01-01"}, "later"),
        ({"from": "03/04/2027"}, "2027-03-03"),
    ],
)
def test_a_filter_that_could_match_nothing_is_refused(api, filters, says):
    assert says in api.get(LOG, 400, **filters)["detail"]


def test_a_row_is_tied_to_its_leaf_and_its_payload(api):
    row = api.get(f"{LOG}/{events(api, action='project.created')[0]['position']}")

    leaf = json.loads(b64decode(row["leaf"]))
    assert (leaf["position"], leaf["topic"], leaf["time"]) == (row["position"], row["action"], row["occurred_at"])
    assert leaf["payload_hash"] == sha256(b64decode(row["payload"])).hexdigest()


def test_a_key_can_read_no_event_or_proof_of_another_project(api, stub):
    other = api.sibling()
    other.run(stub().url, "refund_full")
    size = api.log_size()
    own = {row["position"] for row in events(api)}

    for position in range(size + 2):
        for path in (f"{LOG}/{position}", f"{LOG}/{position}/proof"):
            refusal_recorded_meanwhile = position > size
            assert api.request("GET", path).ok == (position in own or refusal_recorded_meanwhile), path
    assert {row["project_id"] for row in events(api)} == {api.project_id}
    for format in ("jsonl", "csv", "ocsf", "bundle"):
        assert other.project_id not in api.request("GET", "/v1/audit/export", params={"format": format}).text


def test_refusals_are_recorded_but_cannot_flood_the_log_or_hide_another_kind(api):
    issued = api.issue(Scope.READ)
    reader = Client(api.url, issued.token)
    for _ in range(30):
        reader.post("/v1/test-runs", {}, 403)
    revoke_key(api.services, api.operator, issued.key.id)
    reader.get("/v1/test-runs", 401)
    Client(api.url, "tgo_live_unknown").get("/v1/test-runs", 401)

    rows = events(api, action="request.refused")

    assert [row["details"]["code"] for row in rows] == ["unauthorized"] + ["insufficient_scope"] * RECORDED_A_MINUTE
    assert {row["actor"] for row in rows} == {f"service:{issued.key.prefix}"}
    assert "(POST /v1/test-runs) refused because it was not allowed, and more like it" in rows[1]["summary"]


def test_a_runs_export_is_under_the_checkpoint_that_it_carries(api, stub):
    run = api.run(stub().url, "refund_full")

    checkpoint = api.export(run).json()["checkpoint"]

    assert int(checkpoint.split("\n")[1]) == events(api, action="run.exported")[0]["position"]
