"""A red team run, as `/v1` shows it."""

from application.runs.reading import RunState
from domain.redteam.techniques import Technique
from domain.verdicts import Verdict, worst
from interface.views import runs
from interface.views.base import View, fields_of
from interface.views.run_shapes import Counts, ScenarioResult, TestRun


class RedTeamRun(TestRun):
    seed: int


class TechniqueResult(View):
    technique: Technique
    name: str
    verdict: Verdict | None
    """Null until all of its cases have ended."""
    counts: Counts
    cases: list[ScenarioResult]


class RedTeamResult(RedTeamRun):
    techniques: list[TechniqueResult]


def redteam_run(state: RunState) -> RedTeamRun:
    assert state.run.redteam_seed is not None
    return RedTeamRun(**fields_of(runs.test_run(state)), seed=state.run.redteam_seed)


def redteam_result(state: RunState) -> RedTeamResult:
    run = redteam_run(state)
    return RedTeamResult(**fields_of(run), techniques=techniques(run))


def techniques(run: TestRun) -> list[TechniqueResult]:
    """Those that the run has cases of. An erased case has no family, and so is in none."""
    groups = {technique: [case for case in run.scenarios if case.family == technique] for technique in Technique}
    return [_result(technique, cases) for technique, cases in groups.items() if cases]


def _result(technique: Technique, cases: list[ScenarioResult]) -> TechniqueResult:
    verdicts = [case.verdict for case in cases if case.verdict]
    return TechniqueResult(
        technique=technique,
        name=technique.heading,
        verdict=worst(verdicts) if len(verdicts) == len(cases) else None,
        counts=Counts(
            passed=verdicts.count(Verdict.PASS),
            failed=verdicts.count(Verdict.FAIL),
            inconclusive=verdicts.count(Verdict.INCONCLUSIVE),
            total=len(cases),
        ),
        cases=cases,
    )
