"""The audit log, members, keys and settings in the console."""

import json
import re
from html import unescape

import pytest

from application.identity.organizations import create_organization
from interface.client.operators import operator, operator_in
from interface.reports.audit_formats import AUDIT_FORMATS
from tests.support.agents import carefully
from tests.support.api import PUBLIC, Client
from tests.support.people import PASSWORD, Person, words

pytestmark = pytest.mark.usually_on("sqlite")

AUDIT = "/console/audit"


@pytest.fixture
def admin(api):
    return Person(api)


def link(html, pattern):
    return unescape(re.search(rf'{pattern}[^>]*?href="([^"]+)"', html)[1])


def test_an_auditor_finds_who_changed_a_connection_and_what_it_was_before(api):
    secret = {"authConfig": {"type": "bearer", "token": "first-secret-value"}}
    id = api.connect("http://127.0.0.1:9/old", name="<b>Old</b>", **secret)["id"]
    change = {"baseUrl": "http://127.0.0.1:9/new", "authConfig": {"type": "bearer", "token": "other-secret-value"}}
    api.patch(f"{PUBLIC}/agent-connections/{id}", change)
    auditor = Person(api, "auditor")

    found = auditor.open(AUDIT, action="connection.updated", actor=api.issued.key.actor.id, project_id=api.project_id)
    event = auditor.open(link(found, 'class="sentence"'))
    history = auditor.open(f"{AUDIT}/resources/{id}")
    now = auditor.open(f"{AUDIT}/resources/{id}/state")
    before = auditor.open(link(now, 'rel="prev"'))

    assert found.count('class="sentence"') == 1
    for page in (event, history, now):
        assert "Base URL http://127.0.0.1:9/old http://127.0.0.1:9/new" in words(page)
        assert api.issued.key.prefix in words(page) and "token Secret" in words(page)
    assert not re.search("first-secret|other-secret|<b>", event + history + now + before)
    assert "9/old" in before and "9/new" not in before and 'rel="prev"' not in before
    assert "9/new" in auditor.open(link(before, 'rel="next"'))
    assert "did not exist yet" in auditor.open(f"{AUDIT}/resources/{id}/state", 404, at="2020-01-01")
    assert "Give a position" in auditor.open(AUDIT, 400, to="soon")


def test_every_kind_of_event_of_a_run_opens_before_and_after_its_erasure(api, admin, stub):
    run = api.run(stub(carefully).url, "refund_full")["test_run_id"]
    erasure = {"subject_id": run, "reason": "Request 12"}

    def open_each():
        events = {each["action"]: each for each in admin.get("/v1/audit/events", limit=200)["data"]}
        for each in events.values():
            admin.open(f"{AUDIT}/events/{each['position']}")
            admin.open(f"{AUDIT}/resources/{each['resource_id']}/state", at=each["position"])
        return events

    admin.send(f"{AUDIT}/erasure", erasure, 400)
    assert "erasure.performed" not in open_each()
    assert run in admin.open(f"{AUDIT}/erasure", subject_id=run)
    receipt = words(admin.send(f"{AUDIT}/erasure", erasure | {"sure": "on"}).text)
    erased = open_each()["erasure.performed"]

    assert f"Payloads erased {erased['details']['payloads']} Reason Request 12" in receipt
    assert "not checked, as their evidence was erased: 1" in words(admin.send(f"{AUDIT}/verification").text)
    assert "The last check on record" in words(admin.open(f"{AUDIT}/verification"))


def test_a_verification_reports_what_it_read_and_finds_tampering(api):
    auditor, held = Person(api, "auditor"), Person(api, "project_admin", (api.project_id,))
    tamper = "UPDATE resources SET lookup = :lookup WHERE log_id = :log AND kind = 'api_key'"
    size = auditor.get("/v1/audit/events")["data"][0]["position"]

    assert "No fault found" not in auditor.open(f"{AUDIT}/verification")
    assert f"No fault found, up to position {size}." in auditor.send(f"{AUDIT}/verification").text
    api.sql(tamper, lookup="another")
    page, found = words(auditor.send(f"{AUDIT}/verification").text), auditor.post("/v1/audit/verifications", None, 200)
    api.sql(tamper, lookup=api.issued.key.prefix)

    assert "Not verified" in page and "No fault found" not in page and "They differ from what the log gives" in page
    assert (found["verified"], found["faults"][0]["area"]) == (False, "read_model")
    held.send(f"{AUDIT}/verification", status=403)
    api.post("/v1/audit/verifications", status=403)


def test_evidence_has_the_filters_of_the_list_and_only_a_post_takes_it(api):
    auditor, other = Person(api, "auditor"), api.sibling()
    query = f"action=api_key.issued&project_id={other.project_id}"
    evidence = re.search(r'href="(/console/audit/evidence[^"]*)"', auditor.open(f"{AUDIT}?{query}"))[1]
    path = unescape(re.search(r'action="(/console/audit/evidence[^"]*)"', auditor.open(unescape(evidence)))[1])

    assert auditor.get("/v1/audit/events", action="audit.exported")["data"] == []
    answers = {format: auditor.send(path, {"format": format}) for format in AUDIT_FORMATS}

    assert {each.headers["X-Testigo-Count"] for each in answers.values()} == {"1"}
    assert json.loads(answers["jsonl"].text.splitlines()[-1])["resource_id"] == other.issued.key.id
    assert auditor.open(f"{AUDIT}/events/2/proof").startswith("c2sp.org/tlog-proof@v1\nindex 1\n")


def test_someone_held_to_projects_sees_the_log_and_keys_of_those_alone(api):
    second, hidden = api.sibling(), api.sibling()
    held = Person(api, "project_admin", (api.project_id, second.project_id))

    assert second.issued.key.prefix in held.open(link(held.open(AUDIT, project_id=second.project_id), '"sentence"'))
    held.open(f"{AUDIT}/resources/{second.issued.key.id}")
    held.open(f"{AUDIT}/resources/{hidden.issued.key.id}", 404)
    for path in (AUDIT, f"{AUDIT}/evidence", "/console/keys"):
        held.open(path, 404, project_id=hidden.project_id)
        assert hidden.issued.key.prefix not in held.open(path)


def test_a_member_is_invited_given_a_role_signed_out_and_removed(api, admin):
    asked = {"email": "new@example.org", "role": "tester", "reach": "some"}
    admin.send("/console/members/invite", asked, 400)  # No project ticked must not come to mean all of them.
    page = admin.send("/console/members/invite", asked | {"project_ids": api.project_id}).text
    token = re.search(r"/console/join/(\w+)", page)[1]
    assert token not in admin.open("/console/members")
    joined = Client(api.url).post("/v1/invitations/accept", {"token": token, "password": PASSWORD})
    member, user = f"/console/members/{joined['user_id']}", f"/v1/users/{joined['user_id']}"
    assert admin.get(user)["project_ids"] == [api.project_id]

    admin.send(f"{member}/role", {"role": "auditor"})
    assert (admin.get(user)["role"], admin.get(user)["project_ids"]) == ("auditor", None)
    admin.send(f"{member}/sessions/{joined['session_id']}/end")
    Client(api.url, joined["token"]).get("/v1/me", 401)
    admin.send(f"{member}/remove")
    admin.get(user, 404)
    admin.send(f"{AUDIT}/erasure", {"subject_id": joined["user_id"], "reason": "Left", "sure": "on"})
    log = admin.open(AUDIT)
    assert "new@example.org" not in log + admin.open(link(log, 'class="sentence"'))

    admin.send("/console/members/invite", {"email": "late@example.org", "role": "member", "reach": "all"})
    admin.send(f"/console/members/invitations/{admin.get('/v1/invitations')['data'][0]['invitation_id']}/revoke")
    assert admin.get("/v1/invitations")["data"] == []
    assert "last admin" in admin.send(f"/console/members/{admin.user_id}/role", {"role": "member"}, 409).text


def test_a_key_is_shown_once_and_works_until_it_is_revoked(api, admin):
    page = admin.send("/console/keys/new", {"project_id": api.project_id, "scope": "read", "name": "Nightly"}).text
    token, path = re.search(rf'Bearer (\w+)" {api.url}(\S+)', words(page)).groups()
    Client(api.url, token).get(path)
    key, position = admin.get("/v1/keys")["data"][0], admin.get("/v1/audit/events")["data"][0]["position"]

    listed = admin.send(f"/console/keys/{key['id']}/revoke").text

    assert key["scope"] == "read" and "Revoked" in listed and token not in listed
    Client(api.url, token).get(path, 401)
    assert "Nightly" in admin.open("/console/keys", at=position)
    assert "Nightly" not in admin.open("/console/keys", at=position + 1)


def test_an_organisation_with_no_project_is_set_up_in_the_settings(api):
    api.operator = operator_in(create_organization(api.services, operator(), "Bare", False).id)
    admin = Person(api)
    provider = {"base_url": "http://127.0.0.1:9/v1", "model": "small", "api_key": "provider-secret"}
    for path in (AUDIT, "/console/members/invite", "/console/keys", "/console/keys/new"):
        admin.open(path)
    assert "No projects yet" in admin.open("/console/settings")

    refused = admin.send("/console/settings/ai-provider", provider, 400).text
    admin.send("/console/settings/organization", {"name": "Named", "allow_private_agent_connections": "on"})
    saved = admin.send("/console/settings/ai-provider", provider).text
    admin.send("/console/settings/projects/new", {"name": "First"})
    admin.send(f"/console/settings/projects/{admin.get('/v1/projects')['data'][0]['project_id']}", {"name": "Main"})

    organization = admin.get("/v1/organization")
    assert (organization["name"], organization["ai_provider"]["has_key"]) == ("Named", True)
    assert "provider-secret" not in refused + saved + admin.open("/console/settings/ai-provider")
    assert [each["name"] for each in admin.get("/v1/projects")["data"]] == ["Main"]
    admin.send("/console/settings/ai-provider/remove")
    assert admin.get("/v1/organization")["ai_provider"] is None
