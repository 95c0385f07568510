"""A project's scenarios."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flask import Response, request

from application.cases import scenarios
from application.ports.store import Query
from domain.cases.scenario import Scenario
from domain.common.errors import Conflict
from domain.common.wording import N_
from domain.generation.architect.drafts import free_key
from interface.api.v1.scenarios import ScenarioFilters
from interface.console.forms import Document, Field, form_key, show_form
from interface.console.parts.authoring import scenario_choices
from interface.console.parts.scenario_words import scenario_in_words
from interface.console.parts.scenario_yaml import EXAMPLE, read_text, text_of
from interface.console.rendering import go, render, url
from interface.console.routing import Pages
from interface.web.context import caller, services
from interface.web.inputs import read_query
from interface.wording.language import _

page = Pages("scenarios", "/scenarios")
page.button(
    "/<id>/archive", scenarios.archive_scenario, "index", N_("The scenario is archived. Runs that had it keep it.")
)

PAGE_SIZE = 200


@page.get()
def index() -> Response:
    asked = read_query(ScenarioFilters(only=("archived", "family", "after")), skip_blank=True)
    facets = {"family": [asked["family"]]} if "family" in asked else {}
    query = Query(active=not asked["archived"], facets=facets, after=asked.get("after"), limit=PAGE_SIZE)
    found = scenarios.list_scenarios(services(), caller(), query)
    families: dict[str, list[Scenario]] = {}
    for each in found.items:
        families.setdefault(each.label.family or "", []).append(each)
    return render("scenarios/index.html", families=families, cursor=found.cursor, archived=asked["archived"])


@page.form("/new")
def new() -> Response:
    def save(document: Document) -> Scenario:
        return scenarios.create_scenario(services(), caller(), document, form_key()).value

    text = _copy_of(request.args["from"]) if request.args.get("from") else EXAMPLE
    return _editor(_("New scenario"), text, save, url("scenarios.index"))


@page.get("/<id>")
def show(id: str) -> Response:
    scenario = scenarios.read_scenario(services(), caller(), id)
    definition = scenario.definition
    return render(
        "scenarios/show.html",
        scenario=scenario,
        reading=definition and scenario_in_words(definition),
        text=definition and text_of(definition),
    )


@page.form("/<id>/edit")
def edit(id: str) -> Response:
    save = partial(scenarios.edit_scenario, services(), caller(), id)
    scenario = scenarios.read_scenario(services(), caller(), id)
    text = "" if request.method == "POST" else text_of(scenario.editable())
    return _editor(_("Edit {name}", name=scenario.label.name), text, save, url("scenarios.show", id=id))


def _copy_of(id: str) -> str:
    definition = scenarios.read_scenario(services(), caller(), id).definition
    if definition is None:
        raise Conflict(_("This scenario has been erased."))
    return text_of(replace(definition, key=free_key(definition.key, set(scenario_choices()))))


def _editor(title: str, text: str, save: Callable[[Document], Scenario], back: str) -> Response:
    def submit(form: Document) -> Response:
        saved = save(read_text(form["document"], "document"))
        return go(url("scenarios.show", id=saved.id), _("The scenario is saved."))

    fields = [Field("document", _("The scenario, in YAML"), "code", required=True, attributes={"rows": 26})]
    return show_form(title, fields, submit, values={"document": text}, template="scenarios/editor.html", back=back)
