"""Figures as the terminal and the reports word them. Babel is not used here, since it would slow each command."""

from collections.abc import Callable
from decimal import Decimal

from domain.common.wording import counted
from interface.views.comparisons import RunComparison
from interface.views.gates import GateReport
from interface.views.run_shapes import Counts, NotChecked


def percent(rate: float, write: Callable[[Decimal], str] = "{:%}".format) -> str:
    """Rounds to one decimal, but never up to 100% or down to 0%."""
    if 0.999 < rate < 1:
        return ">" + write(Decimal("0.999"))
    if 0 < rate < 0.001:
        return "<" + write(Decimal("0.001"))
    return write((Decimal(f"{rate * 100:.1f}") / 100).normalize())


def duration(milliseconds: float) -> str:
    if milliseconds < 1000:
        return f"{milliseconds:.0f} ms"
    if milliseconds < 60_000:
        return f"{milliseconds / 1000:.1f} s"
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    return f"{minutes} min {seconds} s"


def counts_text(counts: Counts) -> str:
    return f"{counts.passed} passed, {counts.failed} failed, {counts.inconclusive} inconclusive"


def rate_text(report: GateReport) -> str:
    counts, evaluation = report.run.outcome_counts, report.run.evaluation
    if not (counts.passed or counts.failed):
        return "There is no pass rate, because no case could be judged."
    text = f"Pass rate: {report.run.outcome_pass_rate:.1%}."
    if evaluation and evaluation.pass_rate is not None:
        return f"{text} By evaluation: {evaluation.pass_rate:.1%}."
    return text


def gap_text(gap: NotChecked) -> str:
    return f"{gap.text} ({counted(gap.cases, 'case')})"


def noise_text(comparison: RunComparison) -> str:
    """It does not say "0 worse" beside cases that already failed and have got worse."""
    noise = comparison.noise
    if comparison.worsened and not (noise.worse or noise.better):
        return f"No case stopped passing, but {counted(comparison.worsened, 'failing case')} got worse."
    return (
        f"The change in pass rate is {'beyond' if noise.significant else 'within'} noise: "
        f"{noise.worse} worse, {noise.better} better, p = {noise.p_value:.3g} (exact McNemar)."
    )
