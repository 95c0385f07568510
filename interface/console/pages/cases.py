"""Test cases: what to say to an agent, and what to check in its replies."""

from functools import partial

from flask import Response, request

from application.cases import reply_cases, suites
from application.ports.store import Query
from domain.cases.checks import is_on_calls
from domain.cases.reply_case import Difficulty
from domain.checks.conversation import turn_of
from domain.common.wording import N_
from interface.api.public.cases import CaseFilters, CreateCase, UpdateCase
from interface.console.forms import Document, form_key
from interface.console.parts.authoring import document_of, suite_choices
from interface.console.parts.call_checks import tools_as_text
from interface.console.parts.case_checks import check_names, turn_names
from interface.console.parts.case_form import show_case_form
from interface.console.rendering import go, render, url
from interface.console.routing import Pages
from interface.views.cases import case_detail, case_summary
from interface.web.context import caller, services
from interface.web.filters import query_of
from interface.web.inputs import load, read_query
from interface.wording.language import _, word

page = Pages("cases", "/cases")
page.button("/<id>/delete", reply_cases.delete_case, "show")
page.button("/<id>/restore", partial(reply_cases.update_case, given={}, active=True), "show", N_("It is restored."))


@page.get()
def index() -> Response:
    filters = read_query(CaseFilters(exclude=["project_id", "lifecycle_status"]), skip_blank=True)
    suite_id = filters.pop("suite_id", None)
    found = reply_cases.list_cases(services(), caller(), query_of(**filters), suite_id)
    return render(
        "cases/index.html",
        cases=[case_summary(each) for each in found.items],
        cursor=found.cursor,
        active=filters.get("is_active", True),
        filtered=bool(suite_id or filters.keys() - {"is_active", "limit"}),
        suites=suite_choices(),
        difficulties={each.value: word(each) for each in Difficulty},
    )


@page.form("/new")
def new() -> Response:
    def save(document: Document) -> Response:
        kind = "simple" if len(document["design"]["turns"]) == 1 else "conversational"
        given = load(CreateCase(), document | {"type": kind, "metadata": start.get("metadata") or {}})
        made = reply_cases.create_case(services(), caller(), reply_cases.NewCase(given.pop("type"), given), form_key())
        return go(url("cases.show", id=made.value.case.id), _("The case is saved."))

    start = _copy_of(request.args["from"]) if "from" in request.args else {}
    return show_case_form(_("New case"), start, save, url("cases.index"))


@page.get("/<id>")
def show(id: str) -> Response:
    found = reply_cases.read_case(services(), caller(), id)
    case, user = case_detail(found), found.case.user
    within = suites.list_suites(services(), caller(), Query(active=True, facets={"case": [case.id]}, limit=50))
    names = turn_names(user.max_turns if user else len(case.design.turns)) if case.design else {}
    overall = [
        (check, _("Its calls") if is_on_calls(check) and "turn" not in check else names[str(turn_of(check))])
        for check in (case.design.checks if case.design else ())
    ]
    wording: Document = {"check_names": check_names(), "tools_as_text": tools_as_text}
    return render("cases/show.html", case=case, user=user, suites=within.items, overall=overall, **wording)


@page.form("/<id>/edit")
def edit(id: str) -> Response:
    def save(edited: Document) -> Response:
        if edited:
            reply_cases.update_case(services(), caller(), id, load(UpdateCase(), edited))
        return go(back, _("Your changes are saved."))

    shown, back = reply_cases.read_case(services(), caller(), id), url("cases.show", id=id)
    return show_case_form(_("Edit {name}", name=case_detail(shown).title), _stored(shown), save, back)


def _stored(shown: reply_cases.ShownCase) -> Document:
    """Uses the stored title. The view's defaults to the first message, which the form would then save as a title."""
    content = shown.case.content
    return document_of(case_detail(shown)) | {"title": content.title if content else None}


def _copy_of(id: str) -> Document:
    """The copy includes the probe, with its secrets masked, so that it checks as much as the original."""
    stored = _stored(reply_cases.read_case(services(), caller(), id))
    return {name: value for name, value in stored.items() if name not in ("id", "type")}
