"""Signing in, joining by invitation, and choosing a language and a theme."""

import re

from flask import Response, request

from application.identity import invitations, sessions
from application.identity.sessions import SignedInUser
from interface.api.v1.sessions import Credentials
from interface.api.v1.users import Acceptance
from interface.console.forms import Document, Field, show_form
from interface.console.rendering import THEME_COOKIE, THEMES, go, url
from interface.console.routing import Pages, PageScope
from interface.web.context import request_origin, services
from interface.web.cookies import SESSION_COOKIE, set_cookie
from interface.web.inputs import load
from interface.wording.language import LANGUAGE_COOKIE, LANGUAGES, _, word

page = Pages("login", "", PageScope.ANYONE)

_YEAR_S = 365 * 24 * 3600


@page.form("/sign-in")
def sign_in() -> Response:
    def submit(document: Document) -> Response:
        given = load(Credentials(), document)
        return go_signed_in(sessions.sign_in(services(), **given, origin=request_origin()), _next_page())

    # A browser refuses an accent before the @ in a field of the type email.
    address = {"inputmode": "email", "autocapitalize": "none", "autocomplete": "username", "autofocus": True}
    fields = [
        Field("email", _("Email"), required=True, attributes=address),
        Field("password", _("Password"), "password", required=True, attributes={"autocomplete": "current-password"}),
    ]
    hint = _("Lost your password? Whoever runs this service can reset it.")
    return show_form(_("Sign in"), fields, submit, template="signed_out.html", button=_("Sign in"), hint=hint)


@page.form("/join/<token>")
def join(token: str) -> Response:
    def submit(document: Document) -> Response:
        given = load(Acceptance(), document | {"token": token})
        return go_signed_in(invitations.accept_invitation(services(), **given, origin=request_origin()), url("home"))

    invitation, organization = invitations.read_invitation(services(), token)
    advice = _("Choose one of at least 12 characters. If you already have an account here, enter its password.")
    return show_form(
        _("Join {name}", name=organization.name),
        [Field("password", _("Password"), "password", advice, True, attributes={"autocomplete": "new-password"})],
        submit,
        template="signed_out.html",
        intro=_("{email} is invited with the role {role}.", email=invitation.email, role=word(invitation.role)),
        button=_("Join"),
        hint="",
    )


@page.post("/preferences")
def prefer() -> Response:
    response = go(_next_page())
    for name, cookie, known in (("language", LANGUAGE_COOKIE, LANGUAGES), ("theme", THEME_COOKIE, THEMES)):
        if request.form.get(name) in known:
            set_cookie(services(), response, cookie, request.form[name], _YEAR_S)
    return response


def go_signed_in(signed: SignedInUser, to: str, notice: str | None = None) -> Response:
    response = go(to, notice)
    set_cookie(services(), response, SESSION_COOKIE, signed.token)
    return response


def _next_page() -> str:
    """Returns the `next` parameter if it is a console page, so that it cannot redirect to another site."""
    wanted = request.values.get("next", "")
    return wanted if re.fullmatch(r"/console/[\w-][^\x00-\x20\\]*", wanted) else url("home")
