"""Drafting scenarios from an agent's policy."""

from flask import Response, request

from application.evaluations.evaluators import list_evaluators
from application.generation import architect
from domain.common.money import money
from domain.generation.architect.drafts import Source
from domain.generation.architect.policy import ExplicitPolicy, in_days
from interface.api.v1.architect import DraftChoices, DraftRequest
from interface.console.forms import Document, Field, form_key, show_form
from interface.console.parts.architect_form import policy_document, policy_fields, policy_values, task_labels
from interface.console.parts.scenario_words import scenario_in_words
from interface.console.rendering import go, url
from interface.console.routing import Pages
from interface.web.context import caller, services
from interface.web.inputs import load
from interface.wording.language import _

page = Pages("architect", "/architect")


@page.get()
def index() -> Response:
    example = _("It refunds up to €60 within 14 days, and can cancel subscriptions.")
    advice = _("In English or Spanish. Only plain sentences are read, and the fields below override them.")
    look = {"rows": 4, "placeholder": example}
    box = Field("description", _("What may your agent do?"), "area", advice, attributes=look)
    about_tasks = _("A task that you leave unticked must go to a person. Tick none to let the description decide.")
    fields = [box, *policy_fields(about_tasks), *_ai_fields()]
    button = _("Draft scenarios")
    return show_form(
        _("Architect"), fields, _propose, values={"use_ai": True}, template="architect/index.html", button=button
    )


@page.post()
def draft() -> Response:
    return index()


@page.get("/<id>")
def show(id: str) -> Response:
    """Shows the drafts, with their policy as fields from which a new set can be drafted."""
    drafts = architect.read_drafts(services(), caller(), id)
    proposal = drafts.proposal

    def submit(document: Document) -> Response:
        policy = {"tasks": []} | document.get("policy", {})
        return _propose(document | {"description": proposal.description if proposal else "", "policy": policy})

    advice = _("A task that you leave unticked must go to a person.")
    return show_form(
        _("Drafted scenarios"),
        [*policy_fields(advice, proposal.policy if proposal else None), *_ai_fields()],
        submit,
        values={"policy": policy_values(proposal), "use_ai": drafts.source is Source.AI} if proposal else {},
        template="architect/show.html",
        button=_("Draft again with this policy"),
        drafts=drafts,
        readings={id: scenario_in_words(each.definition) for id, each in drafts.drafts.items()},
        tasks=task_labels(),
        money=money,
        in_days=in_days,
    )


@page.post("/<id>")
def redraft(id: str) -> Response:
    return show(id)


@page.post("/<id>/accept")
def accept(id: str) -> Response:
    """This needs no idempotency key, because accepting a draft again returns the same scenario."""
    architect.read_drafts(services(), caller(), id)
    if not (ticked := request.form.getlist("draft_ids")):
        return go(url("architect.show", id=id), _("No draft was ticked, so nothing was added."))
    choices = [architect.Choice(each) for each in load(DraftChoices(), {"draft_ids": ticked})["draft_ids"]]
    added = architect.accept_drafts(services(), caller(), choices).value
    return go(url("architect.show", id=id), _("Scenarios added to the project: {count}.", count=len(added)))


def _ai_fields() -> list[Field]:
    if not any(offer.has_provider for offer in list_evaluators(services(), caller())):
        return []
    return [Field("use_ai", _("Let the AI model write them"), "flag", _("It counts against the monthly tokens."))]


def _propose(document: Document) -> Response:
    asked = load(DraftRequest(), document | {"policy": policy_document(document.get("policy", {}))})
    description, explicit = asked.get("description", ""), ExplicitPolicy(**asked["policy"])
    drafts = architect.propose_drafts(
        services(), caller(), description, explicit, asked.get("use_ai", False), form_key()
    )
    return go(url("architect.show", id=drafts.value.id))
