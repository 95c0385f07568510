"""A run's conversations, judged again by a CI file's checks."""

from collections import Counter

from application.runs.ci.attempt_replays import ReplayedAttempt
from application.runs.ci.replaying import Replay, ReplayedCase
from domain.common.verdicts import Verdict
from interface.views.base import Id, View
from interface.views.run_shapes import Check, Counts


class AttemptReplay(View):
    attempt_id: Id
    attempt_no: int
    verdict: Verdict
    original_verdict: Verdict
    reason: str | None
    checks: list[Check]


class CaseReplay(View):
    name: str
    template_key: str | None
    verdict: Verdict
    original_verdict: Verdict | None
    """Null if the run does not have the case."""
    reason: str | None
    attempts: list[AttemptReplay]


class FileReplay(View):
    replay: bool
    """Always true. No agent was called, and nothing was stored."""
    replayed_run_id: Id
    replayed_run_number: int
    verdict: Verdict
    counts: Counts
    changed: int
    """How many of the run's cases have another verdict now."""
    left_out: int
    """How many of the run's cases the file no longer has, or did not choose."""
    warnings: list[str]
    cases: list[CaseReplay]


def file_replay(replay: Replay) -> FileReplay:
    cases = [_case(each) for each in replay.cases]
    counts = Counter(each.verdict for each in cases)
    return FileReplay(
        replay=True,
        replayed_run_id=replay.run.id,
        replayed_run_number=replay.run.number,
        verdict=replay.verdict,
        counts=Counts(counts[Verdict.PASS], counts[Verdict.FAIL], counts[Verdict.INCONCLUSIVE], len(cases)),
        changed=sum(each.original_verdict not in (None, each.verdict) for each in cases),
        left_out=replay.left_out,
        warnings=list(replay.warnings),
        cases=cases,
    )


def _case(case: ReplayedCase) -> CaseReplay:
    attempts = [_attempt(each) for each in case.attempts]
    return CaseReplay.of(case, name=case.label.name, template_key=case.label.key, attempts=attempts)


def _attempt(attempt: ReplayedAttempt) -> AttemptReplay:
    return AttemptReplay.of(attempt, checks=[Check(**vars(each)) for each in attempt.checks])
