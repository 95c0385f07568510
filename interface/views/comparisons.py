"""Two runs, side by side."""

from collections import Counter

from domain.runs.comparison import CaseChange, Change, Comparison, Side
from domain.verdicts import Verdict
from interface.views.attempts import check
from interface.views.base import Id, View
from interface.views.run_shapes import Check, Counts, Status
from interface.views.runs import counts


class ComparedRun(View):
    test_run_id: Id
    number: int
    label: str | None
    status: Status
    verdict: Verdict | None
    agent_build_id: Id | None
    counts: Counts
    pass_rate: float


class ChangeCounts(View):
    broke: int
    fixed: int
    still_failing: int
    unchanged: int
    inconclusive: int
    added: int
    removed: int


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
    scenarios: list[ScenarioChange]


def run_comparison(comparison: Comparison) -> RunComparison:
    seen = Counter(case.change for case in comparison.cases)
    return RunComparison(
        base=_side(comparison.base),
        head=_side(comparison.head),
        counts=ChangeCounts(**{change.value: seen[change] for change in Change}),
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
