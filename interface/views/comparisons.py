"""Two runs, side by side."""

from collections import Counter

from domain.runs.comparison import CaseChange, Change, Comparison, Side
from domain.runs.statistics import mcnemar
from domain.verdicts import Verdict
from interface.views.attempts import check
from interface.views.base import Id, View
from interface.views.run_shapes import ChangeCounts, Check, Counts, Status
from interface.views.runs import change_counts, counts


class ComparedRun(View):
    test_run_id: Id
    number: int
    label: str | None
    status: Status
    verdict: Verdict | None
    agent_build_id: Id | None
    counts: Counts
    pass_rate: float


class Noise(View):
    """Of the cases in both runs, how many stopped passing and began to. Significant is p under 0.05."""

    worse: int
    better: int
    p_value: float
    significant: bool


class ScenarioChange(View):
    scenario_id: Id
    template_key: str | None
    name: str
    family: str | None
    change: Change
    base_verdict: Verdict | None
    head_verdict: Verdict | None
    newly_failing_checks: list[str]
    newly_passing_checks: list[str]
    failures: list[Check]
    """The newly failing checks, with what was expected and observed."""
    definition_changed: bool


class RunComparison(View):
    """What broke comes first."""

    base: ComparedRun
    head: ComparedRun
    counts: ChangeCounts
    noise: Noise
    scenarios: list[ScenarioChange]


def run_comparison(comparison: Comparison) -> RunComparison:
    pairs = [(case.base_verdict, case.head_verdict) for case in comparison.cases]
    moves = Counter((base is Verdict.PASS, head is Verdict.PASS) for base, head in pairs if base and head)
    worse, better = moves[True, False], moves[False, True]
    p_value = mcnemar(worse, better)
    return RunComparison(
        base=_side(comparison.base),
        head=_side(comparison.head),
        counts=change_counts(Counter(case.change for case in comparison.cases)),
        noise=Noise(worse, better, p_value, p_value < 0.05),
        scenarios=[_change(case) for case in comparison.cases],
    )


def _side(side: Side) -> ComparedRun:
    run = side.run
    return ComparedRun(
        test_run_id=run.id,
        number=run.number,
        label=run.label,
        status=run.status.value,
        verdict=run.verdict,
        agent_build_id=run.build_id,
        counts=counts(side.totals),
        pass_rate=side.totals.pass_rate,
    )


def _change(case: CaseChange) -> ScenarioChange:
    return ScenarioChange(
        scenario_id=case.case_id,
        template_key=case.label.key,
        name=case.label.name,
        family=case.label.family,
        change=case.change,
        base_verdict=case.base_verdict,
        head_verdict=case.head_verdict,
        newly_failing_checks=[each.name for each in case.newly_failing],
        newly_passing_checks=list(case.newly_passing),
        failures=[check(each) for each in case.newly_failing],
        definition_changed=case.definition_changed,
    )
