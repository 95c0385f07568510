"""Two runs, side by side."""

from collections import Counter

from msgspec import field

from domain.common.verdicts import Verdict
from domain.runs.comparison import CaseChange, CaseOutcome, Change, Comparison, PolicyChange, Side, Worsening
from domain.runs.statistics import SIGNIFICANCE, mcnemar
from interface.views.attempts import check
from interface.views.base import Id, View
from interface.views.run_shapes import ChangeCounts, Check, Counts, Status
from interface.views.runs import change_counts


class ComparedRun(View):
    test_run_id: Id
    number: int
    label: str | None
    status: Status
    verdict: Verdict | None
    agent_build_id: Id | None
    counts: Counts
    pass_rate: float
    outcome: Verdict | None
    outcome_counts: Counts
    outcome_pass_rate: float
    partial: bool
    """True if the run skipped cases that had already passed. Those cases are still in its file."""


class InBoth(View):
    """The cases that both runs ran. One that was cut off or could not be judged in either is left out."""

    cases: int
    base_passed: int
    head_passed: int


class AttemptCounts(View):
    """An inconclusive attempt is not among those that were judged."""

    passed: int
    judged: int


class Noise(View):
    """How many of the cases in both runs stopped passing, and how many began to. It is significant if p < 0.05."""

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
    """True if the case, or the world that it is set in, was edited between the runs, or if `policy_changed` is."""
    world_changed: bool
    worsening: Worsening | None
    """How a case that is still failing has got worse. A baseline does not forgive it."""
    more_often_failing_checks: list[str]
    base_attempts: AttemptCounts | None
    head_attempts: AttemptCounts | None
    policy_changed: bool = False
    """True if a policy that differs between the runs kept the case from passing in either."""


class ChangedPolicy(View):
    key: str
    change: PolicyChange


class RunComparison(View):
    """The changes between two runs. The cases that broke come first."""

    base: ComparedRun
    head: ComparedRun
    counts: ChangeCounts
    worsened: int
    """How many of the cases that are still failing have got worse."""
    edited: int
    """How many cases have `definition_changed`."""
    in_both: InBoth
    noise: Noise
    scenarios: list[ScenarioChange]
    changed_policies: list[ChangedPolicy] = field(default_factory=list)


def run_comparison(comparison: Comparison) -> RunComparison:
    both = comparison.in_both
    p_value = mcnemar(both.stopped_passing, both.began_passing)
    return RunComparison(
        base=_side(comparison.base),
        head=_side(comparison.head),
        counts=change_counts(Counter(case.change for case in comparison.cases)),
        worsened=sum(case.worsening is not None for case in comparison.cases),
        edited=sum(case.definition_changed for case in comparison.cases),
        in_both=InBoth.of(both),
        noise=Noise(both.stopped_passing, both.began_passing, p_value, p_value < SIGNIFICANCE),
        scenarios=[_change(case) for case in comparison.cases],
        changed_policies=[ChangedPolicy(*each) for each in comparison.policies.items()],
    )


def _side(side: Side) -> ComparedRun:
    run = side.run
    assert run.totals
    return ComparedRun.of(
        run,
        test_run_id=run.id,
        status=run.status.value,
        agent_build_id=run.build_id,
        counts=Counts.of(run.totals),
        pass_rate=run.totals.pass_rate,
        outcome=side.outcome,
        outcome_counts=Counts.of(side.outcome_totals),
        outcome_pass_rate=side.outcome_totals.pass_rate,
    )


def _change(case: CaseChange) -> ScenarioChange:
    return ScenarioChange.of(
        case,
        scenario_id=case.case_id,
        template_key=case.label.key,
        name=case.label.name,
        family=case.label.family,
        base_verdict=case.base.verdict if case.base else None,
        head_verdict=case.head.verdict if case.head else None,
        newly_failing_checks=[each.name for each in case.newly_failing],
        newly_passing_checks=list(case.newly_passing),
        failures=[check(each) for each in case.newly_failing],
        more_often_failing_checks=list(case.more_often),
        base_attempts=_attempts(case.base),
        head_attempts=_attempts(case.head),
    )


def _attempts(outcome: CaseOutcome | None) -> AttemptCounts | None:
    return AttemptCounts(*outcome.attempts) if outcome else None
