"""The chat clients that users have authorised, and how to connect one."""

from flask import Response

from application.common.access import Permission
from application.identity.oauth import grants
from application.identity.oauth.clients import is_offered
from domain.common.wording import N_
from domain.identity.keys import Scope
from interface.console.rendering import render
from interface.console.routing import Pages, PageScope
from interface.views.grants import grant_detail
from interface.web.context import caller, services
from interface.wording.language import _

page = Pages("grants", "/account/apps", PageScope.ORGANIZATION)
page.button("/<id>/revoke", grants.revoke_grant, "index", N_("The app's access is revoked."), Permission.READ)


@page.get()
def index() -> Response:
    return render(
        "grants/index.html",
        grants=[grant_detail(each) for each in grants.list_grants(services(), caller())],
        scopes=scope_labels(),
        address=f"{services().public_url}/api/v1/mcp",
        offered=is_offered(services()),
    )


def scope_labels() -> dict[Scope, str]:
    return {Scope.READ: _("Only read"), Scope.WRITE: _("Read, edit and run")}
