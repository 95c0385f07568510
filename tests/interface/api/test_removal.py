"""Access ends when it is taken away, and everyone who has it is listed."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
import requests

from application.common.access import Permission
from application.identity.invitations import invite
from application.identity.keys import new_token
from application.identity.organizations import initialise
from application.ports.store import TokenKind
from domain.common.actors import Actor
from domain.common.aggregates import new_id
from domain.identity.keys import Scope
from domain.identity.sessions import LIFETIME, SESSION_START, Session, SignedIn
from domain.identity.users import Role
from interface.client.operators import operator
from tests.interface.api.test_people import accept, sign_in
from tests.support.api import PUBLIC, Client
from tests.support.oauth import App
from tests.support.people import PASSWORD, Person, words
from tests.support.tenants import Tenant

EMAIL = "first@example.org"


@pytest.fixture
def instance(own_service):
    """As `testigo init` sets it up, with a second admin and a second organisation."""
    running = own_service(work=False)
    made = initialise(
        running.instance.services, operator(), organization="Home", project="P", email=EMAIL, allow_private_agents=True
    )
    home, other = Tenant(running, made.organization_id), Tenant(running)

    def first_admin(tenant):
        person = Person.__new__(Person)
        person.tenant, person.url, person.email = tenant, tenant.url, EMAIL
        session = sign_in(person, made.admin_password, organization_id=tenant.organization_id)
        person.key, person.user_id = session["token"], session["user_id"]
        return person

    return SimpleNamespace(
        home=home,
        other=other,
        password=made.admin_password,
        first=first_admin(home),
        visiting=first_admin(other),
        second=Person(home),
    )


def listed(admin):
    return {each["email"]: (each["role"], each["super_admin"]) for each in admin.get("/v1/users")["data"]}


def test_demoting_and_then_removing_the_first_admin_takes_effect(instance):
    first, second = instance.first, instance.second

    demoted = second.patch(f"/v1/users/{first.user_id}", {"role": "member"})

    assert (first.get("/v1/me")["role"], demoted["super_admin"]) == ("member", False)
    first.post("/v1/keys", {"project_id": instance.home.project_id, "scope": "write"}, 403)

    second.delete(f"/v1/users/{first.user_id}")

    first.get("/v1/me", 401)
    sign_in(first, instance.password, 403)
    for tenant in (instance.home, instance.other, Tenant(instance.home.running)):
        sign_in(first, instance.password, 404, organization_id=tenant.organization_id)
    assert EMAIL not in listed(second)


def test_what_a_super_admin_held_in_another_organisation_ends_with_the_role(instance):
    visiting, host, app = instance.visiting, Person(instance.other), App(instance.visiting)
    tokens = app.connect()
    way_back = visiting.post("/v1/invitations", {"email": "alias@example.org", "role": "org_admin"})
    assert app.use(tokens).ok

    for role in ("tester", "org_admin"):
        instance.second.patch(f"/v1/users/{visiting.user_id}", {"role": role})

    assert instance.first.get("/v1/me")["role"] == "org_admin"
    assert EMAIL not in listed(host)
    assert host.get("/v1/invitations")["data"] == host.get("/v1/oauth-grants")["data"] == []
    assert host.get("/v1/sessions", user_id=visiting.user_id)["data"] == []

    accept(host, host.post("/v1/invitations", {"email": EMAIL, "role": "org_admin"}), instance.password)

    visiting.get("/v1/me", 401)
    accept(host, way_back, status=404)
    assert "removed" in app.refusal(tokens)
    assert app.refresh(tokens)["error"] == "invalid_grant"


def test_every_organisation_lists_the_super_admin_and_is_told_why_it_cannot_remove_them(instance):
    host, path = Person(instance.other), f"/v1/users/{instance.first.user_id}"

    assert listed(host) == {EMAIL: ("org_admin", True), host.email: ("org_admin", False)}
    assert host.get(path)["email"] == EMAIL
    assert EMAIL in words(host.open("/console/members"))
    page = words(host.open(f"/console/members/{instance.first.user_id}"))
    assert "Remove the member" not in page and "Change role" not in page
    for refusal in (host.delete(path, 409), host.patch(path, {"role": "member"}, 409)):
        assert "super admin" in refusal["detail"]

    accept(host, host.post("/v1/invitations", {"email": EMAIL, "role": "member"}), instance.password)

    assert listed(host)[EMAIL] == ("org_admin", True)
    host.delete(path, 409)
    host.patch(f"/v1/users/{host.user_id}", {"role": "tester"}, 409)
    assert instance.visiting.get("/v1/me")["role"] == "super_admin"


def test_what_the_first_admin_opened_after_being_removed_under_release_1_0_0_is_void(instance):
    home, user_id, token = instance.home, instance.first.user_id, new_token(SESSION_START)
    instance.second.delete(f"/v1/users/{user_id}")
    # That release still let them in, so its stores can hold a later session and a later invitation.
    ghost = replace(home.operator, actor=Actor(f"user:{user_id}"), permissions=frozenset(Permission))
    way_back = invite(home.services, ghost, "alias@example.org", Role.ORG_ADMIN)
    with home.store.command(home.organization_id, ghost.actor) as tx:
        tx.add(
            session := Session.begin(new_id(), SignedIn, user_id=user_id, password_no=1, expires_at=tx.now + LIFETIME)
        )
        tx.keep_token(TokenKind.SESSION, token, session.id)

    Client(home.url, token).get("/v1/me", 401)
    accept(home, {"token": way_back.token}, status=404)
    assert instance.second.get("/v1/invitations")["data"] == []


@pytest.mark.usually_on("sqlite")
def test_a_report_link_ends_with_the_access_of_whoever_made_it(api, stub):
    admin, sibling = Person(api), api.sibling()
    evaluation = api.evaluate(api.execute(api.connect(stub().url), api.case("Hi", ("contains", "Hello"))))["id"]

    def link_of(person):
        page = words(person.send(f"{person.project}/evaluations/{evaluation}/link", {"lang": "en"}).text)
        return next(word for word in page.split() if "/downloads/" in word)

    leaver, moved, granting, staying = (Person(api, "tester") for _ in range(4))
    key, app = api.issue(Scope.WRITE), App(granting)
    links = {
        "removed": link_of(leaver),
        "moved": link_of(moved),
        "key": Client(api.url, key.token).post(f"{PUBLIC}/evaluations/{evaluation}/report-pdf-url", status=200)["url"],
        "grant": app.mcp(app.connect())("get_report_link", id=evaluation)["url"],
        "staying": link_of(staying),
    }

    admin.delete(f"/v1/users/{leaver.user_id}")
    Person(api, "tester", email=leaver.email)
    admin.patch(f"/v1/users/{moved.user_id}", {"project_ids": [sibling.project_id]})
    admin.delete(f"/v1/keys/{key.key.id}")
    granting.delete(f"/v1/oauth-grants/{granting.get('/v1/oauth-grants')['data'][0]['grant_id']}")

    answers = {name: requests.get(link).status_code for name, link in links.items()}
    assert answers == {"removed": 404, "moved": 404, "key": 404, "grant": 404, "staying": 200}


def test_the_keys_of_someone_who_leaves_keep_working_and_the_admin_is_told_which(api):
    admin, leaver = Person(api), Person(api)
    kept, revoked = (leaver.post("/v1/keys", {"project_id": api.project_id, "scope": "read"}) for _ in range(2))
    leaver.delete(f"/v1/keys/{revoked['id']}")

    page = words(admin.open(f"/console/members/{leaver.user_id}"))
    after = words(admin.send(f"/console/members/{leaver.user_id}/remove").text)

    assert kept["prefix"] in page and revoked["prefix"] not in page
    assert "API keys that they made and that still work: 1." in after
    Client(api.url, kept["key"]).get("/v1/test-runs")
    sign_in(leaver, PASSWORD, 403)
