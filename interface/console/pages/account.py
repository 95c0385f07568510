"""The signed-in user's password, sessions and organisations."""

from typing import Any

from flask import Response, request

from application.common.access import Permission
from application.identity import sessions
from application.identity.permissions import organizations_of
from interface.api.v1.sessions import Destination, NewPassword
from interface.console.forms import Field, show_form
from interface.console.pages.login import go_signed_in
from interface.console.rendering import go, render, url
from interface.console.routing import Pages, PageScope
from interface.web.context import caller, request_origin, services, signed_in_user
from interface.web.cookies import SESSION_COOKIE
from interface.web.inputs import load
from interface.wording.language import _

page = Pages("account", "/account", PageScope.ORGANIZATION)


@page.get()
def index() -> Response:
    return render(
        "account/index.html",
        sessions=sessions.list_sessions(services(), caller()),
        this=signed_in_user().session.id,
        places=organizations_of(services(), caller().user_id()),
    )


@page.form("/password", Permission.READ)
def password() -> Response:
    def submit(document: dict[str, Any]) -> Response:
        renewed = sessions.change_password(
            services(), signed_in_user(), **load(NewPassword(), document), visit=request_origin()
        )
        return go_signed_in(
            renewed, url("account.index"), _("Your password is changed, and your other sessions have ended.")
        )

    advice, new = _("At least 12 characters."), {"autocomplete": "new-password"}
    fields = [
        Field("password", _("Current password"), "password", required=True),
        Field("new_password", _("New password"), "password", advice, required=True, attributes=new),
    ]
    return show_form(_("Change your password"), fields, submit, back=url("account.index"))


@page.post("/organization", Permission.READ)
def switch() -> Response:
    given = load(Destination(), {"organization_id": request.form.get("organization_id")})
    return go_signed_in(
        sessions.switch_organization(services(), signed_in_user(), given["organization_id"], request_origin()),
        url("home"),
    )


@page.post("/sessions/<id>/end", Permission.READ)
def end_session(id: str) -> Response:
    sessions.close_session(services(), caller(), id)
    return go(url("account.index"), _("The session has ended."))


@page.post("/sign-out", Permission.READ)
def sign_out() -> Response:
    sessions.close_session(services(), caller(), signed_in_user().session.id)
    response = go(url("login.sign_in"), _("You have signed out."))
    response.delete_cookie(SESSION_COOKIE)
    return response
