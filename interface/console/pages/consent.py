"""The page where a user grants or denies access to an MCP client. /oauth/authorize redirects here."""

from urllib.parse import urlsplit

from flask import Response, g, request
from marshmallow import fields

from application.common.access import Permission
from application.identity.oauth import consent
from domain.common.errors import Conflict
from domain.identity.keys import Scope
from domain.identity.oauth.clients import destination
from domain.identity.oauth.grants import LIFETIME
from interface.console.app import POLICY
from interface.console.forms import Document, Field, show_form
from interface.console.pages.grants import scope_labels
from interface.console.rendering import go
from interface.console.routing import Pages, PageScope
from interface.web.context import caller, services, signed_in_user
from interface.web.inputs import Id, Input, load
from interface.wording.language import _

page = Pages("consent", "/authorize", PageScope.ORGANIZATION)

_ASKED = ("client_id", "redirect_uri", "code_challenge", "state", "scope")


class Choice(Input):
    project_id = Id(required=True)
    scope = fields.Enum(Scope, by_value=True, required=True)


@page.form(needs=Permission.READ)
def ask() -> Response:
    def submit(document: Document) -> Response:
        if request.form.get("answer") != "allow":
            return go(asked.answered(error="access_denied", error_description="The user did not allow access."))
        if not projects:
            raise Conflict("The organisation has no project to work in. An admin adds the first.")
        given = load(Choice(), document)
        return go(consent.consent(services(), signed_in_user(), asked, **given, request_id=g.request_id))

    asked = consent.read_request(services(), **{name: request.args.get(name) for name in _ASKED})
    projects = {id: each.name for id, each in signed_in_user().access.projects.items()}
    scopes = {each.value: scope_labels()[each] for each in asked.scopes_for(caller())}
    reach = _("Reading covers cases, results and, if your role sees it, the audit log. A run calls your real agent.")
    response = show_form(
        _("Connect an app"),
        [
            Field("project_id", _("Works in"), "select", "" if projects else _("No projects yet"), choices=projects),
            Field("scope", _("What it may do"), "select", reach, choices=scopes),
        ],
        submit,
        values={"project_id": g.project.id if g.project else None},
        template="consent/ask.html",
        client=asked.client.name,
        destination=destination(asked.redirect_uri),
        days=LIFETIME.days,
    )
    # Browsers apply form-action to every redirect after a form, and a client's callback often redirects again.
    schemes = " ".join(sorted({"http:", "https:", f"{urlsplit(asked.redirect_uri).scheme}:"}))
    response.headers["Content-Security-Policy"] = POLICY.replace("form-action 'self'", f"form-action 'self' {schemes}")
    return response
