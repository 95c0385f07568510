"""Adding the cases of an uploaded file. This page is part of `cases`."""

from dataclasses import dataclass, field
from hashlib import sha256

from flask import Response, request

from application.cases import reply_cases, suites
from application.runs.ci.file_runs import kind_of
from domain.cases.imports import MAX_ITEMS
from domain.cases.suites import Suite
from domain.common.errors import Invalid, Refusal
from infrastructure.files.case_files import CaseRow
from infrastructure.files.case_files.reading import read_upload
from interface.api.public.cases import CaseFilters
from interface.api.public.suites import CreateSuite
from interface.console.forms import Document, Field, form_key, show_form
from interface.console.pages import cases
from interface.console.parts.authoring import suite_choices
from interface.console.rendering import render, url
from interface.web.context import caller, services
from interface.web.inputs import load
from interface.wording.language import _

_ENDINGS = ".csv,.tsv,.txt,.xlsx,.xlsm,.json,.jsonl,.ndjson,.yaml,.yml"


@dataclass
class ImportResult:
    added: int = 0
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    suite: Suite | None = None


@cases.page.form("/import")
def upload() -> Response:
    choices = {"": _("No suite"), "new": _("A new suite")} | suite_choices()
    formats = _("CSV, Excel, JSON, JSON Lines or YAML, promptfoo's included. Up to 10 MB.")
    fields = [
        Field("file", _("File"), "file", formats, required=True, attributes={"accept": _ENDINGS}),
        Field("suiteId", _("Add them to"), "select", choices=choices),
        Field("name", _("Name of the new suite"), when=("suiteId", ["new"])),
    ]
    page: Document = {"template": "cases/import.html", "button": _("Import"), "back": url("cases.index")}
    return show_form(_("Import cases"), fields, _submit, values=request.args, **page)


def _submit(sent: Document) -> Response:
    into: str | Document | None = sent.get("suiteId")
    if into == "new":
        into = load(CreateSuite(), {"name": sent.get("name", "")})
    elif into:
        into = load(CaseFilters(), {"suiteId": into})["suite_id"]
    data = sent["file"].read()
    warnings: list[str] = []
    try:
        rows = read_upload(sent["file"].filename, data, warnings.append)
    except Invalid as fault:
        outcome = ImportResult(faults=fault.detail.split("\n"))
    else:
        outcome = _add(rows, into, form_key() and f"{form_key()} {sha256(data).hexdigest()}")
    outcome.warnings = warnings
    return render("cases/imported.html", 200 if outcome.added else 400, outcome=outcome)


def _add(rows: list[CaseRow], into: str | Document | None, key: str | None) -> ImportResult:
    """Imports in batches, as `testigo import` does, so that the organisation's log is never locked for long."""
    outcome = ImportResult()
    for start in range(0, len(rows), MAX_ITEMS):
        batch, once = rows[start : start + MAX_ITEMS], key and f"{key} {start}"
        given = [reply_cases.NewCase(kind_of(row.given), row.given) for row in batch]
        try:
            if into:
                target = outcome.suite.id if outcome.suite else into
                done, outcome.suite = suites.import_into_suite(services(), caller(), given, target, once).value
            else:
                done = reply_cases.import_cases(services(), caller(), given, once).value
        except Refusal as refusal:
            if not outcome.added:
                raise
            stopped = _("{place} and all after it: {cause}", place=batch[0].place, cause=refusal.detail)
            outcome.faults.insert(0, stopped)
            break
        outcome.added += len(done.created_ids)
        outcome.faults += [f"{batch[error.index].place}: {error.detail}" for error in done.errors]
    return outcome
