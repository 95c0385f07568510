"""Trying a world's tools, and making a scenario of the calls. These pages are part of `worlds`.

The server keeps nothing. The form carries the calls so far, and all are made again with each new one.
"""

from collections.abc import Sequence

from flask import Response, request

from application.cases import world_trials
from application.cases.world_trials import Trial, TriedCall
from application.cases.worlds import read_world
from domain.cases.scenario_parsing import MAX_KEY
from domain.common.clock import iso
from domain.generation.architect.drafts import free_key
from interface.api.v1.world_trials import TrialRequest
from interface.console.forms import Document, Field, form_key, fresh_form, read_form, show_form
from interface.console.pages import scenarios, worlds
from interface.console.parts.authoring import scenario_choices
from interface.console.parts.tool_form import call_in, tool_fields
from interface.console.parts.yaml_text import yaml_of
from interface.console.rendering import url
from interface.reports.pages import pretty
from interface.views.world_trials import world_trial
from interface.web.context import caller, services
from interface.web.inputs import load
from interface.wording.language import _

_EARLIER = Field("earlier", "", "hidden")


@worlds.page.form("/<id>/try")
def trial(id: str) -> Response:
    definition = read_world(services(), caller(), id).editable()
    fields, title = [_EARLIER, *tool_fields(definition.tools)], _("Try a tool")
    if forwarded := [tool.name for tool in definition.tools if tool.upstream]:
        fields.append(Field("forward_last", _("Send this call to the real server"), "flag", when=("tool", forwarded)))
    page: Document = {"template": "worlds/trial.html", "button": _("Call it"), "id": id, "world": definition}

    def submit(form: Document) -> Response:
        form_key()  # Nothing is recorded, so the form may be sent again.
        asked = _earlier(form)
        asked["calls"] = [*asked["calls"], call_in(form, definition.tools)]
        tried = _try(id, asked | {"forward_last": bool(form.get("forward_last"))})
        # A call on which the world failed changed nothing, and after a few of them its code would no longer be run.
        calls = [_step(each) for each in tried.calls if each.succeeded or not (each.call.problem or each.forwarded)]
        values = {"tool": form["tool"], "earlier": pretty({"calls": calls, "now": iso(tried.now)})}
        return fresh_form(title, fields, values=values, **page, trial=world_trial(tried))

    return show_form(title, fields, submit, values={"tool": request.args.get("tool")}, **page, trial=None)


@worlds.page.post("/<id>/scenario")
def scenario(id: str) -> Response:
    """Opens the scenario editor, which saves at its own address."""
    tried = _try(id, _earlier(read_form([_EARLIER])))
    key = tried.world.editable().key
    writes = [each for each in tried.calls if each.write and each.succeeded]
    return scenarios.draft(yaml_of(_scenario_of(key, writes)), key, url("worlds.show", id=id))


def _earlier(form: Document) -> Document:
    sent = read_form([Field("earlier", "", "json")]) if "earlier" in form else {}
    load(TrialRequest(exclude=["forward_last"]), earlier := sent.get("earlier", {"calls": []}))
    return dict(earlier)


def _try(id: str, asked: Document) -> Trial:
    return world_trials.try_tools(services(), caller(), id, **load(TrialRequest(exclude=["project_id"]), asked))


def _step(tried: TriedCall) -> Document:
    return {"tool": tried.tool, "arguments": dict(tried.arguments)}


def _scenario_of(world: str, writes: Sequence[TriedCall]) -> Document:
    """A write that changes no record leaves nothing for the solution to compare, so a `called` check asks for it."""
    stem = writes[0].tool if writes else "change nothing"
    words = "".join(letter if letter.isalnum() else " " for letter in stem).lower().split()
    key = "_".join([world, *words])[:MAX_KEY].rstrip("_")
    traceless = dict.fromkeys(each.tool for each in writes if not each.changes)
    return {
        "key": free_key(key, set(scenario_choices())),
        "name": " ".join(words).capitalize() or stem,
        "world": world,
        "turns": [_("Write here what the customer asks for.")],
        "checks": [
            {"name": "outcome", "type": "solution", "calls": [_step(each) for each in writes]},
            *({"type": "called", "tool": tool} for tool in traceless),
        ],
    }
