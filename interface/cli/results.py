"""Runs and comparisons, for a person at a terminal."""

import click

from domain.runs.comparison import Change
from domain.verdicts import Verdict
from interface.cli.output import plain
from interface.reports.wording import counts_text, noise_text, rate_text
from interface.views.comparisons import ComparedRun, RunComparison
from interface.views.gates import GateReport
from interface.views.run_shapes import Check

_COLOURS = {Verdict.PASS: "green", Verdict.FAIL: "red", Verdict.INCONCLUSIVE: "yellow"}
_HEADINGS = {
    Change.BROKE: ("Broke", "red"),
    Change.STILL_FAILING: ("Still failing", "red"),
    Change.INCONCLUSIVE: ("Inconclusive", "yellow"),
    Change.ADDED: ("Added", "cyan"),
    Change.REMOVED: ("Removed", "cyan"),
    Change.FIXED: ("Fixed", "green"),
}


def verdict_text(verdict: Verdict | None) -> str:
    return click.style(verdict, fg=_COLOURS[verdict], bold=True) if verdict else "-"


def print_check(check: Check) -> None:
    click.echo(f"    {plain(check.name)}")
    click.echo(f"      expected: {plain(check.expected)}")
    click.echo(f"      observed: {plain(check.observed)}")


def print_comparison(comparison: RunComparison) -> None:
    click.echo(_side("Base", comparison.base))
    click.echo(_side("Head", comparison.head))
    for change, (heading, colour) in _HEADINGS.items():
        if cases := [case for case in comparison.scenarios if case.change is change]:
            click.secho(f"\n{heading} ({len(cases)})", fg=colour, bold=True)
        for case in cases:
            key = f" [{plain(case.template_key)}]" if case.template_key else ""
            edited = " (the case itself was edited)" if case.definition_changed else ""
            verdicts = f"{verdict_text(case.base_verdict)} -> {verdict_text(case.head_verdict)}"
            click.echo(f"  {plain(case.name)}{key}: {verdicts}{edited}")
            for check in case.failures:
                print_check(check)
    click.echo(f"\nUnchanged: {comparison.counts.unchanged}")
    click.echo(noise_text(comparison))


def print_gate(report: GateReport, wanted_baseline: bool) -> None:
    run, comparison = report.run, report.comparison
    for case in report.not_passed:
        notes = [f"[{plain(case.template_key)}]"] if case.template_key else []
        notes += [f"(passed {case.attempts_passed} of {run.repeats} attempts)"] if case.attempts_passed else []
        notes += ["(already failed in the baseline)"] if case.forgiven else []
        click.echo(" ".join([verdict_text(case.verdict), plain(case.name), *notes]))
        for check in case.failures:
            print_check(check)
        if not case.failures:
            click.echo(f"    {plain(case.reason)}")
    label = f" ({plain(run.label)})" if run.label else ""
    click.echo(f"\nRun {run.number}{label}: {counts_text(report.counts)}. Id: {run.test_run_id}")
    click.echo(rate_text(report))
    if run.error:
        click.echo(run.error)
    if comparison:
        click.echo(_side("Baseline", comparison.base))
        for each in comparison.scenarios:
            if each.change in (Change.BROKE, Change.FIXED):
                click.echo(f"  {each.change}: {plain(each.name)}")
        click.echo(noise_text(comparison))
    elif wanted_baseline:
        click.echo("No run of this file has passed its gate yet, so nothing is forgiven.")
    click.echo(f"{verdict_text(report.gate)}: {report.reason}\n\nCheckpoint:\n{report.checkpoint.rstrip()}")


def _side(title: str, run: ComparedRun) -> str:
    label = f" ({plain(run.label)})" if run.label else ""
    return (
        f"{title}: run {run.number}{label}  {verdict_text(run.verdict)}  {counts_text(run.counts)}, {run.pass_rate:.0%}"
    )
