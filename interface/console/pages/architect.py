"""From a description of an agent to scenarios."""

from typing import Any

from flask import Response, request

from application import architect
from application.evaluations.evaluators import list_evaluators
from domain.architect.policy import in_days
from domain.scenarios.wording import money
from interface.api.context import caller, services
from interface.api.inputs import load
from interface.api.v1.architect import DraftChoices, DraftRequest
from interface.console.forms import Field, form_key, show_form
from interface.console.language import _
from interface.console.parts.scenario_words import reading_of
from interface.console.rendering import go, render, url
from interface.console.routing import Pages

page = Pages("architect", "/architect")


@page.get()
def index() -> Response:
    return _describing()


@page.post()
def draft() -> Response:
    return _describing()


@page.get("/<id>")
def show(id: str) -> Response:
    drafts = architect.read_drafts(services(), caller(), id)
    readings = {id: reading_of(each.definition) for id, each in drafts.drafts.items()}
    return render("architect/show.html", drafts=drafts, readings=readings, money=money, in_days=in_days)


@page.post("/<id>/accept")
def accept(id: str) -> Response:
    """It needs no idempotency key: a draft that was accepted before gives its scenario again."""
    architect.read_drafts(services(), caller(), id)
    if not (ticked := request.form.getlist("draft_ids")):
        return go(url("architect.show", id=id), _("No draft was ticked, so nothing was added."))
    choices = [architect.Choice(each) for each in load(DraftChoices(), {"draft_ids": ticked})["draft_ids"]]
    added = architect.accept_drafts(services(), caller(), choices).value
    return go(url("architect.show", id=id), _("Scenarios added to the project: {count}.", count=len(added)))


def _describing() -> Response:
    def submit(document: dict[str, Any]) -> Response:
        asked = load(DraftRequest(), document)
        drafts = architect.propose_drafts(
            services(), caller(), asked["description"], asked.get("use_ai", False), form_key()
        )
        return go(url("architect.show", id=drafts.value.id))

    example = _("It refunds up to €60 within 14 days, and can cancel subscriptions.")
    advice = _("In English or Spanish. Name the most that it may refund, for how long, and what else it may do.")
    box = {"rows": 7, "placeholder": example}
    fields = [Field("description", _("What may your agent do?"), "area", advice, required=True, attributes=box)]
    if any(offer.has_provider for offer in list_evaluators(services(), caller())):
        fields.append(
            Field("use_ai", _("Let the AI model write them"), "flag", _("It counts against the monthly tokens."))
        )
    button = _("Draft scenarios")
    return show_form(
        _("Architect"), fields, submit, values={"use_ai": True}, template="architect/index.html", button=button
    )
