"""What `testigo run --results` writes: each case's verdict with its evidence, for a program to read."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from application.runs.ci.request import FileRun
from domain.common.verdicts import Verdict
from infrastructure.files.ci_file.listing import listed_cases
from interface.cli.output import write_whole
from interface.cli.run_output import file_of_agent, page_on_server
from interface.views.base import fields_of
from interface.views.gates import GateReport, NotPassed
from interface.views.run_shapes import RunExport, ScenarioReport
from interface.wording.checks import check_lines
from interface.wording.comparisons import policies_text

if TYPE_CHECKING:
    from interface.client.backend import Backend


def write_results(
    target: Path,
    backend: "Backend",
    request: FileRun,
    report: GateReport,
    warnings: Sequence[str],
    with_end_state: bool,
) -> None:
    run_id = report.run.test_run_id
    export = msgspec.json.decode(backend.export(run_id, "json"), type=RunExport)
    not_passed = {each.scenario_id: each for each in report.not_passed}
    cases = []
    for id, case in zip(_ids(request, export.scenarios), export.scenarios, strict=True):
        setback = not_passed.get(case.scenario_id)
        attempts: list[dict[str, Any]] = [fields_of(each, end_state=None) for each in case.attempts]
        for attempt in attempts if with_end_state and case.template_key else ():
            attempt["end_state"] = backend.end_state(run_id, attempt["attempt_id"]).tables
        verdict = setback.verdict if setback else case.outcome or Verdict.INCONCLUSIVE
        explanation = _explanation(setback, export.repeats) if setback else []
        cases.append(
            {"id": id, "name": case.name, "verdict": verdict, "explanation": explanation, "attempts": attempts}
        )
    policies = policies_text(report.comparison) if report.comparison else None
    warnings = [*warnings, *filter(None, [report.run.warning, policies])]
    whole = {
        "gate": report.gate,
        "reason": report.reason,
        "warnings": warnings,
        "run": report.run,
        "page": page_on_server(report.run),
        "cases": cases,
    }
    write_whole(file_of_agent(target, request.agent_label), [msgspec.json.format(msgspec.json.encode(whole))])


def _ids(request: FileRun, ran: Sequence[ScenarioReport]) -> list[str | None]:
    """Cases that share a name are told apart by their order. If `--only-failed` ran only some, they get no id."""
    keys = [*request.scenario_keys, *(["all"] if request.all_scenarios else [])]
    chosen: defaultdict[str, list[str]] = defaultdict(list)
    for case in listed_cases(request.cases, keys, request.scenarios):
        if case.key is None and request.selection.takes(case):
            chosen[case.name].append(case.id)
    run_times = Counter(case.name for case in ran if not case.template_key)
    in_order = {name: iter(ids if len(ids) == run_times[name] else ()) for name, ids in chosen.items()}
    return [case.template_key or next(in_order.get(case.name, iter(())), None) for case in ran]


def _explanation(case: NotPassed, repeats: int) -> list[str]:
    lines = [f"It passed {case.attempts_passed} of {repeats} attempts."] if case.attempts_passed else []
    for check in case.failures:
        lines += [check.name, *(f"  {line}" for line in check_lines(check))]
    return lines if case.failures or not case.reason else [*lines, case.reason]
