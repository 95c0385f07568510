"""A run's gate, as a comment on a pull request."""

import re

from domain.runs.comparison import Change
from interface.reports.wording import counts_text, noise_text, rate_text
from interface.views.gates import GateReport, NotPassed

_MOST_ROWS = 50
"""A comment on GitHub has at most 65,536 characters."""


def gate_markdown(report: GateReport) -> str:
    run, comparison = report.run, report.comparison
    label = f" {_code(run.label)}" if run.label else ""
    lines = [f"## Testigo: {report.gate}", "", report.reason, ""]
    lines += [f"Run {run.number}{label}: {counts_text(report.counts)}. {rate_text(report)}", ""]
    if comparison:
        changes = [f"{n:,} {each.replace('_', ' ')}" for each in Change if (n := getattr(comparison.counts, each))]
        lines += [f"Against run {comparison.base.number}: {', '.join(changes)}. {noise_text(comparison)}", ""]
    if report.not_passed:
        lines += ["| case | verdict | expected | observed |", "|---|---|---|---|"]
        lines += [*map(_row, report.not_passed[:_MOST_ROWS]), ""]
    if (more := len(report.not_passed) - _MOST_ROWS) > 0:
        lines += [f"And {more:,} more: `testigo export {run.number}` has them all.", ""]
    lines += ["<details><summary>Checkpoint</summary>", "", "```", report.checkpoint.rstrip(), "```", "", "</details>"]
    return "\n".join([*lines, ""])


def _row(case: NotPassed) -> str:
    first = case.failures[0] if case.failures else None
    said = (_code(first.expected), _code(first.observed)) if first else ("", _code(case.reason or "-"))
    verdict = f"{case.verdict} (as before)" if case.forgiven else f"**{case.verdict}**"
    return f"| {_code(case.name)} | {verdict} | {said[0]} | {said[1]} |"


def _code(text: str) -> str:
    """In a code span, nothing is markup, a link or a mention. Even there, a bar would end the cell."""
    text = "".join(each if each.isprintable() else " " for each in text[:200]).replace("|", "¦")
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"
