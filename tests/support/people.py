"""People with roles, and their way into the API and the console."""

import re
from html import unescape

import requests

from application.identity.invitations import accept_invitation, invite
from application.identity.organizations import create_organization
from application.identity.passwords import RequestOrigin
from application.identity.sessions import open_session
from domain.common.aggregates import new_id
from domain.identity.users import Membership, MembershipEnded, MembershipGranted, Role, User, UserRegistered
from domain.log.opening import INSTANCE
from interface.web.cookies import SESSION_COOKIE, csrf_token
from tests.support.api import Client

PASSWORD = "correct horse battery"


class Person(Client):
    """A member of the tenant's organisation, signed in. As a Client, it sends the session's token to /v1."""

    def __init__(self, tenant, role="org_admin", project_ids=None, email=None):
        self.tenant, self.email = tenant, email or f"{role}-{new_id()[:8]}@example.org"
        if role == "super_admin":
            signed = open_session(
                tenant.services, _super_admin(tenant, self.email), tenant.organization_id, RequestOrigin()
            )
        else:
            link = invite(tenant.services, tenant.operator, self.email, Role(role), project_ids)
            signed = accept_invitation(tenant.services, link.token, PASSWORD, RequestOrigin())
        self.user_id, self.session_id = signed.access.user.id, signed.session.id
        self.project = f"/console/projects/{tenant.project_id}"
        super().__init__(tenant.url, signed.token)

    def open(self, path, status=200, language="en", **params):
        """The HTML of a console page, after any redirects."""
        answer = self.browse("GET", path, params=params, headers={"Accept-Language": language})
        assert answer.status_code == status, words(answer.text)
        return answer.text

    def send(self, path, fields=None, status=200, files=None):
        """Posts a console form, and gives the response after any redirects."""
        answer = self.browse("POST", path, data={"csrf_token": csrf_token(self.key)} | (fields or {}), files=files)
        assert answer.status_code == status, words(answer.text)
        return answer

    def browse(self, method, path, **options):
        return requests.request(method, self.url + path, cookies={SESSION_COOKIE: self.key}, timeout=120, **options)


def _super_admin(tenant, email):
    """`testigo init` makes only one, and tests share a store, in which every organisation would list this one."""
    home = create_organization(tenant.services, tenant.operator.actor, "Home", allow_private_agents=False).id
    with tenant.store.command(INSTANCE, tenant.operator.actor) as tx:
        ref = tx.keep(tenant.services.passwords.hash(PASSWORD))
        tx.add(user := User.begin(new_id(), UserRegistered, email=email, super_admin=True, password_ref=ref))
    with tenant.store.command(home, tenant.operator.actor) as tx:
        tx.add(founding := Membership.begin(new_id(), MembershipGranted, user_id=user.id, role=Role.ORG_ADMIN))

    def retire():
        with tenant.store.command(home, tenant.operator.actor) as tx:
            founding.emit(MembershipEnded)
            tx.add(founding)

    tenant.cleanup.callback(retire)
    return user


def words(html):
    """What a page's main part says."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html[max(html.find("<main"), 0) :])).split())
