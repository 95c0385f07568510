"""A refusal or a failure reads as one in every export of the audit log."""

import pytest
from jsonschema import Draft202012Validator
from ocsf_json_schema import OcsfJsonSchemaEmbedded, get_ocsf_schema

from interface.reports.ocsf import SCHEMA_VERSION
from tests.interface.api.test_people import sign_in
from tests.interface.reports.samples import words
from tests.interface.reports.test_audit_exports import export, objects, table
from tests.support.api import PUBLIC
from tests.support.oauth import App
from tests.support.people import Person
from tests.support.stub_agent import Raw, StubAgent
from tests.support.tenants import Tenant

pytestmark = pytest.mark.usually_on("sqlite")

FAILURES = [
    ("sign_in.refused", "wrong_password"),
    ("request.refused", "forbidden"),
    ("oauth_grant.revoked", "code_reused"),
    ("connection.tested", "error"),
    ("attempt.turn_recorded", "error"),
]


@pytest.fixture(scope="module")
def log(service):
    """Each of the failures, and after it the same thing done well."""
    api = Tenant(service)
    admin = Person(api)
    sign_in(admin, "a wrong password", 401)
    Person(api, "member").get("/v1/users", 403)
    app = App(admin)
    app.redeem(code := app.code())
    app.redeem(code)
    app.connect()
    admin.delete(f"/v1/oauth-grants/{admin.get('/v1/oauth-grants')['data'][0]['grant_id']}")
    for answer in (Raw(500), {"reply": "No."}):
        with StubAgent(lambda request, answer=answer: answer) as agent:
            connection = api.connect(agent.url)
            api.post(f"{PUBLIC}/agent-connections/{connection['id']}/test", status=200)
            api.execute(connection, api.case("Hi", ("contains", "Hello")))
    admin.period = {}
    return admin


def test_ocsf_has_each_as_a_failure_and_nothing_else(log):
    schema = OcsfJsonSchemaEmbedded(get_ocsf_schema(version=SCHEMA_VERSION)).get_class_schema("api_activity", [])
    lines = objects(export(log, "ocsf"))

    failed = [line for line in lines if (line["status_id"], line["status"]) != (1, "Success")]

    assert [(line["api"]["operation"], line["status_detail"]) for line in failed] == FAILURES
    for line in failed:
        Draft202012Validator(schema).validate(line)
        assert (line["status_id"], line["status"], line["severity"]) == (2, "Failure", "Low")


def test_json_lines_and_csv_name_each_failure(log):
    for rows in (objects(export(log, "jsonl"))[1:], table(export(log, "csv"))):
        assert [(row["action"], row["failure"]) for row in rows if row["failure"]] == FAILURES
    assert list(rows[0])[-4:] == ["export_filter", "export_count", "checkpoint", "failure"]


def test_the_pdf_counts_them_and_the_sentences_tell_them(log):
    text = words(export(log, "pdf"))

    assert f"refused or failed {len(FAILURES)}" in text.lower()
    assert text.count("but the agent failed to answer") == 1
