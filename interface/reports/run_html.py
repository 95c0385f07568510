"""A run as one web page that needs no other file and no script. It is made of the console's own templates."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from application.common.locale import Locale
from application.runs.browsing import WORST_FIRST
from application.runs.evidence import RunEvidence
from application.runs.standing import Standing
from domain.common.verdicts import Verdict
from domain.runs.comparison import Change
from interface.reports.pages import page_templates
from interface.reports.run_findings import findings
from interface.views.attempts import run_export
from interface.views.comparisons import ScenarioChange, run_comparison
from interface.views.run_shapes import AttemptDetail, ScenarioReport

MOST_IN_FULL = 200
"""How many cases are shown with their timelines."""
MOST_CHARACTERS = 4_000_000
"""Once the timelines are this long in all, no further case gets one."""
MOST_LISTED = 1_000
"""How many further cases are listed by name."""
MOST_ATTEMPTS = 3
MOST_STEPS = 200
LONGEST_TEXT = 5_000
_OPEN_AT_FIRST = 10
_STYLESHEETS = ("frame.css", "parts.css", "results.css", "report.css")


def run_html(evidence: RunEvidence, standing: Standing, locale: Locale) -> bytes:
    run = run_export(evidence)
    comparison = run_comparison(standing.comparison) if standing.comparison else None
    changes = {each.scenario_id: each for each in comparison.scenarios} if comparison else {}
    cases = sorted(run.scenarios, key=lambda case: _urgency(case, changes.get(case.scenario_id)))
    in_full = list(_in_full(cases, changes, evidence, standing, locale))
    listed = cases[len(in_full) :][:MOST_LISTED]
    left_out = cases[len(in_full) + len(listed) :]
    template = _templates(locale).get_template("report/run.html")
    page = template.render(
        run=run,
        state=evidence.state,
        gaps=evidence.gaps,
        gated=standing.gated,
        comparison=comparison,
        changes=changes,
        in_full=in_full,
        listed=listed,
        left_out=len(left_out),
        left_out_not_passed=sum(case.outcome is not Verdict.PASS for case in left_out),
        styles=_styles(),
    )
    return page.encode(errors="replace")


def _urgency(case: ScenarioReport, change: ScenarioChange | None) -> tuple[int, bool]:
    """Among failures, those that are news come first."""
    is_as_before = bool(change and change.change is Change.STILL_FAILING and not change.worsening)
    return WORST_FIRST.index(case.outcome), is_as_before


def _in_full(
    cases: Sequence[ScenarioReport],
    changes: Mapping[str, ScenarioChange],
    evidence: RunEvidence,
    standing: Standing,
    locale: Locale,
) -> Iterator[Markup]:
    template, length = _templates(locale).get_template("report/case.html"), 0
    for place, shown in enumerate(cases[:MOST_IN_FULL]):
        case = standing.cases[shown.scenario_id]
        turns = case.design.turns if case.design else ()
        section = template.render(
            shown=shown,
            case=case,
            attempts=_telling_attempts(shown),
            change=changes.get(case.id),
            is_open=place < _OPEN_AT_FIRST and shown.outcome is not Verdict.PASS,
            expected=[turn.expected_output for turn in turns if turn.expected_output],
            gaps={},  # The page lists them once, for the whole run.
            evidence=evidence,
        )
        yield Markup(section)
        if (length := length + len(section)) > MOST_CHARACTERS:
            return


def _telling_attempts(case: ScenarioReport) -> list[AttemptDetail]:
    """One attempt for each way in which the case did not pass, or else its first."""
    found = [*findings([case], Verdict.FAIL), *findings([case], Verdict.INCONCLUSIVE)]
    return [each.attempt for each in found[:MOST_ATTEMPTS]] or case.attempts[:1]


@cache
def _templates(locale: Locale) -> Environment:
    def shortened(value: Any) -> Any:
        if not isinstance(value, str) or isinstance(value, Markup) or len(value) <= LONGEST_TEXT:
            return value
        note = _("Characters left out: {count}", count=locale.number(len(value) - LONGEST_TEXT))
        return f"{value[:LONGEST_TEXT]}… [{note}]"

    _ = locale.translate
    templates = page_templates(lambda: locale, shortened)
    templates.globals["MOST_STEPS"] = MOST_STEPS
    return templates


@cache
def _styles() -> Markup:
    folder = files("interface.console") / "static"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in _STYLESHEETS))
