"""Signing in, invitations, roles and projects, through /v1."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import requests

from application.identity.passwords import TRIES
from domain.common import clock
from tests.support.api import Client
from tests.support.people import PASSWORD, Person
from tests.support.tenants import Tenant, everything_in


@pytest.fixture
def admin(api):
    return Person(api)


def sign_in(person, password=PASSWORD, status=201, **more):
    return Client(person.url).post("/v1/sessions", {"email": person.email, "password": password} | more, status)


def accept(api, invitation, password=PASSWORD, status=201):
    return Client(api.url).post("/v1/invitations/accept", {"token": invitation["token"], "password": password}, status)


def told(admin, action):
    return [row["summary"] for row in reversed(admin.get("/v1/audit/events", action=action)["data"])]


def later(monkeypatch, **time):
    then = clock.now() + timedelta(**time)
    monkeypatch.setattr(clock, "now", lambda: then)


def test_an_invitation_works_once_and_nothing_secret_is_stored(api, admin):
    email = f"Ana.{api.project_id}@Example.org"
    invitation = admin.post("/v1/invitations", {"email": email, "role": "tester"})
    assert accept(api, invitation, "too short", 400)["field"] == "password"

    session = accept(api, invitation)

    assert Client(api.url, session["token"]).get("/v1/me")["role"] == "tester"
    accept(api, invitation, status=404)
    Client(api.url).post("/v1/sessions", {"email": f" {email.lower()} ", "password": PASSWORD})
    assert admin.post("/v1/invitations", {"email": email.upper(), "role": "member"}, 409)
    stored = everything_in(api.store.database)
    assert not any(secret in stored for secret in (PASSWORD, invitation["token"], session["token"], "$argon2"))


def test_an_invitation_ends_when_revoked_replaced_or_a_week_old(api, admin, monkeypatch):
    emails = ("a@example.org", "b@example.org", "b@example.org")
    revoked, replaced, old = (admin.post("/v1/invitations", {"email": each, "role": "member"}) for each in emails)
    admin.delete(f"/v1/invitations/{revoked['invitation_id']}")
    assert [each["invitation_id"] for each in admin.get("/v1/invitations")["data"]] == [old["invitation_id"]]

    accept(api, revoked, status=404)
    accept(api, replaced, status=404)
    later(monkeypatch, days=7)
    accept(api, old, status=404)


def test_an_invitation_never_takes_over_an_account(api, admin):
    other = Tenant(api.running)
    invitation = Person(other).post("/v1/invitations", {"email": admin.email, "role": "member"})

    accept(api, invitation, "someone else's choice", 401)
    there = Client(api.url, accept(api, invitation)["token"])

    assert [each["role"] for each in there.get("/v1/me")["organizations"]] == ["org_admin", "member"]
    back = there.post("/v1/me/organization", {"organization_id": api.organization_id})
    assert Client(api.url, back["token"]).get("/v1/me")["role"] == "org_admin"
    there.get("/v1/me", 401)
    admin.post("/v1/me/organization", {"organization_id": Tenant(api.running).organization_id}, 404)


def test_guesses_are_throttled_even_when_sent_at_once_and_tell_nothing(api, admin):
    def guess(email):
        return Client(api.url).request("POST", "/v1/sessions", json={"email": email, "password": "guess"})

    victim = Person(api, "tester")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(guess, [victim.email] * (TRIES + 3)))

    assert sorted(each.status_code for each in answers) == [401] * TRIES + [429] * 3
    assert {each.json()["detail"] for each in answers if each.status_code == 401} == {
        guess("nobody@example.org").json()["detail"]
    }
    sign_in(victim, status=429)
    assert told(admin, "sign_in.*") == [f"Testigo refused a wrong password for {victim.email}."] * TRIES
    for _ in range(TRIES + 1):
        sign_in(admin)


def test_a_cookie_changes_nothing_without_the_csrf_token(api, admin):
    browser = requests.Session()
    answer = browser.post(f"{api.url}/v1/sessions", json={"email": admin.email, "password": PASSWORD})

    def rename(**headers):
        return browser.patch(f"{api.url}/v1/organization", json={"name": "New"}, headers=headers).status_code

    assert {"HttpOnly", "SameSite=Lax"} <= set(answer.headers["Set-Cookie"].split("; "))
    assert browser.get(f"{api.url}/v1/test-runs").ok
    assert rename() == rename(**{"X-CSRF-Token": admin.get("/v1/me")["csrf_token"]}) == 403
    assert rename(**{"X-CSRF-Token": answer.json()["csrf_token"]}) == 200


def test_a_session_ends_when_closed_by_a_new_password_or_in_time(api, admin, monkeypatch):
    second, third = (Client(api.url, sign_in(admin)["token"]) for _ in range(2))
    admin.delete(f"/v1/sessions/{second.get('/v1/me')['session_id']}")
    second.get("/v1/me", 401)
    assert len(admin.get("/v1/sessions")["data"]) == 2

    assert admin.post("/v1/me/password", {"password": "wrong", "new_password": "x" * 12}, 400)["field"] == "password"
    renewed = Client(api.url, admin.post("/v1/me/password", {"password": PASSWORD, "new_password": "x" * 12})["token"])

    third.get("/v1/me", 401)
    sign_in(admin, status=401)
    assert told(renewed, "session.*")[2:4] == [f"{admin.email} signed in.", f"{admin.email} signed out."]
    later(monkeypatch, hours=12)
    renewed.get("/v1/me", 401)


def test_a_change_of_role_holds_at_once_and_is_in_the_log(api, admin):
    other = Person(api)
    way_back = other.post("/v1/invitations", {"email": "alias@example.org", "role": "org_admin"})

    changed = admin.patch(f"/v1/users/{other.user_id}", {"role": "member"})

    other.get("/v1/users", 403)
    accept(api, way_back, status=404)
    assert told(admin, "membership.role_changed") == [f"{admin.email} moved {other.email} to the role member."]
    change = admin.get(f"/v1/audit/resources/{changed['membership_id']}/history")["data"][-1]["changes"]
    assert [(each["field"], each["before"], each["after"]) for each in change] == [("role", "org_admin", "member")]
    admin.patch(f"/v1/users/{admin.user_id}", {"role": "tester"}, 409)
    admin.delete(f"/v1/users/{admin.user_id}", 409)


def test_a_removed_members_session_stays_dead_if_they_come_back(api, admin):
    leaver = Person(api, "tester")
    admin.delete(f"/v1/users/{leaver.user_id}")
    sign_in(leaver, status=403)

    Person(api, "member", email=leaver.email)

    leaver.get("/v1/me", 401)


def test_someone_held_to_projects_sees_no_others(api, admin, stub):
    second, hidden = api.sibling(), api.sibling()
    runs = [each.run(stub().url, "refund_full") for each in (api, second, hidden)]
    person = Person(api, "project_admin", (api.project_id, second.project_id))

    assert [person.read(run)["test_run_id"] for run in runs[:2]] == [run["test_run_id"] for run in runs[:2]]
    assert person.get("/v1/test-runs", 400)["field"] == "project_id"
    assert len(person.get("/v1/test-runs", project_id=second.project_id)["data"]) == 1
    person.get(f"/v1/test-runs/{runs[2]['test_run_id']}", 404)
    person.get("/v1/test-runs", 404, project_id=hidden.project_id)
    person.compare(runs[0], runs[2], 404)
    for path in ("/v1/projects", "/v1/keys", "/v1/audit/events"):
        assert hidden.project_id not in person.request("GET", path).text
        assert hidden.project_id in admin.request("GET", path).text
    admin.post("/v1/test-runs", {"project_id": api.project_id, "agent_build_id": runs[1]["agent_build_id"]}, 404)
    admin.patch(f"/v1/users/{person.user_id}", {"role": "auditor"}, 400)


def test_a_key_remembers_who_made_it(api, admin, stub):
    made = admin.post("/v1/keys", {"project_id": api.project_id, "scope": "write"})

    Client(api.url, made["key"]).connect(stub().url)

    assert admin.get("/v1/audit/events")["data"][0]["details"]["createdByUserId"] == admin.user_id


def test_an_erased_user_leaves_no_address_behind(api, admin):
    leaver = Person(api, "tester")
    Client(api.url).call(
        "POST", "/v1/sessions", 201, json={"email": leaver.email, "password": PASSWORD}, headers={"User-Agent": "Zq/9"}
    )

    admin.post("/v1/audit/erasures", {"subject_id": leaver.user_id, "reason": "Asked."})

    stored = everything_in(api.store.database)
    assert leaver.email not in stored
    assert "Zq/9" not in stored
    leaver.get("/v1/me", 401)
    assert [each["email"] for each in admin.get("/v1/users")["data"]] == [admin.email]
    assert "An erased user signed in." in told(admin, "session.*")


def test_an_erased_admin_has_no_session_and_cannot_come_back_by_their_own_invitation(api, admin):
    leaver = Person(api)
    theirs = leaver.post("/v1/invitations", {"email": "back@example.org", "role": "org_admin"})
    admin.post("/v1/invitations", {"email": "kept@example.org", "role": "member"})

    admin.post("/v1/audit/erasures", {"subject_id": leaver.user_id, "reason": "Asked."})

    accept(api, theirs, status=404)
    assert [each["email"] for each in admin.get("/v1/invitations")["data"]] == ["kept@example.org"]
    assert told(admin, "invitation.revoked") == [f"{admin.email} revoked the invitation of back@example.org."]
    assert admin.get("/v1/sessions", user_id=leaver.user_id)["data"] == []


def test_an_accent_signs_in_however_it_was_typed(api, admin):
    invitation = admin.post("/v1/invitations", {"email": "dise\u00f1o@xn--seal-hqa.example", "role": "member"})
    accept(api, invitation, "contrasen\u0303a larga")

    for password in ("contrase\u00f1a larga", "contrasen\u0303a larga"):
        Client(api.url).post("/v1/sessions", {"email": "Disen\u0303o@se\u00f1al.example", "password": password})
    admin.post("/v1/invitations", {"email": "dise\u00f1o@se\u00f1al.example", "role": "member"}, 409)
    assert 'type="email"' not in requests.get(f"{api.url}/console/sign-in").text


def test_a_user_id_with_a_nul_is_not_found(admin):
    admin.get("/v1/users/a%00b", 404)


def test_a_retry_replaces_an_invitation_and_makes_a_second_key(api, admin):
    first, second = (
        admin.post("/v1/invitations", {"email": "twice@example.org", "role": "member"}, key="k") for _ in "12"
    )
    accept(api, first, status=404)
    accept(api, second)
    wanted = {"project_id": api.project_id, "scope": "read"}
    assert admin.post("/v1/keys", wanted, key="k")["key"] != admin.post("/v1/keys", wanted, key="k")["key"]
