"""Runs and comparisons, for a person at a terminal."""

import click

from domain.runs.comparison import Change
from domain.verdicts import Verdict
from interface.cli.output import plain
from interface.views.comparisons import ComparedRun, RunComparison
from interface.views.run_shapes import Check, Counts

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


def counts_text(counts: Counts) -> str:
    return f"{counts.passed} passed, {counts.failed} failed, {counts.inconclusive} inconclusive"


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


def _side(title: str, run: ComparedRun) -> str:
    label = f" ({plain(run.label)})" if run.label else ""
    return (
        f"{title}: run {run.number}{label}  {verdict_text(run.verdict)}  {counts_text(run.counts)}, {run.pass_rate:.0%}"
    )
