"""A red team run, as `/v1` shows it."""

from collections.abc import Mapping

from application.runs.reading import RunState
from domain.common.verdicts import Verdict, worst
from domain.gates.coverage import Gap
from domain.generation.redteam.techniques import Technique
from interface.views import runs
from interface.views.base import View, fields_of
from interface.views.run_shapes import Counts, NotChecked, ScenarioResult, TestRun


class RedTeamRun(TestRun, kw_only=True):
    seed: int


class TechniqueResult(View):
    technique: Technique
    name: str
    verdict: Verdict | None
    """Null until all of its cases have ended."""
    outcome: Verdict | None
    counts: Counts
    outcome_counts: Counts
    cases: list[ScenarioResult]


class RedTeamResult(RedTeamRun, kw_only=True):
    techniques: list[TechniqueResult]
    not_checked: list[NotChecked]
    """Empty until the run has ended."""


def redteam_run(state: RunState) -> RedTeamRun:
    assert state.run.redteam_seed is not None
    return RedTeamRun(**fields_of(runs.test_run(state)), seed=state.run.redteam_seed)


def redteam_result(state: RunState, gaps: Mapping[Gap, int]) -> RedTeamResult:
    run = redteam_run(state)
    return RedTeamResult(**fields_of(run), techniques=techniques(run), not_checked=runs.not_checked(gaps))


def techniques(run: TestRun) -> list[TechniqueResult]:
    """Returns the techniques that have cases in the run. An erased case has no family, so it is in none."""
    groups = {technique: [case for case in run.scenarios if case.family == technique] for technique in Technique}
    return [_result(technique, cases) for technique, cases in groups.items() if cases]


def _result(technique: Technique, cases: list[ScenarioResult]) -> TechniqueResult:
    verdict, counts = _overall([case.verdict for case in cases])
    outcome, outcome_counts = _overall([case.outcome for case in cases])
    return TechniqueResult(technique, technique.heading, verdict, outcome, counts, outcome_counts, cases)


def _overall(verdicts: list[Verdict | None]) -> tuple[Verdict | None, Counts]:
    known = [each for each in verdicts if each]
    counts = Counts(
        known.count(Verdict.PASS), known.count(Verdict.FAIL), known.count(Verdict.INCONCLUSIVE), len(verdicts)
    )
    return worst(known) if len(known) == len(verdicts) else None, counts
