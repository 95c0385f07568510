"""What changed between two runs, folded from their events."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from domain.cases.case import Case, Label
from domain.runs.attempt import Judged
from domain.runs.results import AttemptRow
from domain.runs.run import Run
from domain.runs.tally import Totals, totals_of
from domain.verdicts import CheckResult, Verdict


class Change(StrEnum):
    """In the order in which a reader wants to hear of them."""

    BROKE = "broke"
    STILL_FAILING = "still_failing"
    INCONCLUSIVE = "inconclusive"
    ADDED = "added"
    REMOVED = "removed"
    FIXED = "fixed"
    UNCHANGED = "unchanged"


@dataclass(frozen=True)
class CaseOutcome:
    case: Case
    verdict: Verdict
    failing: Mapping[str, CheckResult]
    """By name, the checks that failed in an attempt that failed."""
    passing: frozenset[str]
    """The checks that passed in every attempt."""


@dataclass(frozen=True)
class Side:
    run: Run
    totals: Totals
    cases: Mapping[str, CaseOutcome]


@dataclass(frozen=True)
class CaseChange:
    case_id: str
    label: Label
    change: Change
    base_verdict: Verdict | None
    head_verdict: Verdict | None
    newly_failing: tuple[CheckResult, ...]
    newly_passing: tuple[str, ...]
    definition_changed: bool


@dataclass(frozen=True)
class Comparison:
    base: Side
    head: Side
    cases: tuple[CaseChange, ...]


def side_of(run: Run, cases: Iterable[Case], judgements: Iterable[Judged]) -> Side:
    """`judgements` are in the log's order, so an overturned verdict replaces the first."""
    final = {judged.originator_id: judged for judged in judgements}
    rows = [AttemptRow(id, each.case_id, each.attempt_no, each.timestamp, each.result) for id, each in final.items()]
    by_case: dict[str, list[Judged]] = defaultdict(list)
    for judged in final.values():
        by_case[judged.case_id].append(judged)
    tallies = run.tally(rows)
    outcomes = {
        case.id: _outcome(case, tallied.verdict or Verdict.INCONCLUSIVE, by_case[case.id])
        for case, tallied in zip(cases, tallies, strict=True)
    }
    return Side(run, totals_of(tallies), outcomes)


def compare(base: Side, head: Side) -> Comparison:
    ids = {**head.cases, **base.cases}
    changes = [_case_change(base.cases.get(id), head.cases.get(id)) for id in ids]
    return Comparison(base, head, tuple(sorted(changes, key=lambda each: list(Change).index(each.change))))


def _outcome(case: Case, verdict: Verdict, attempts: list[Judged]) -> CaseOutcome:
    checks = [check for attempt in attempts for check in attempt.checks]
    failed = [attempt for attempt in attempts if attempt.result.verdict is Verdict.FAIL]
    failing = {check.name: check for attempt in failed for check in attempt.checks if not check.passed}
    passing = {check.name for check in checks} - {check.name for check in checks if not check.passed}
    return CaseOutcome(case, verdict, failing, frozenset(passing))


def _case_change(base: CaseOutcome | None, head: CaseOutcome | None) -> CaseChange:
    latest = head or base
    assert latest
    was_failing = base.failing if base else {}
    now_passing = head.passing if head and head.verdict is not Verdict.INCONCLUSIVE else frozenset()
    return CaseChange(
        case_id=latest.case.id,
        label=latest.case.label,
        change=change_of(base.verdict if base else None, head.verdict if head else None),
        base_verdict=base.verdict if base else None,
        head_verdict=head.verdict if head else None,
        newly_failing=tuple(check for name, check in head.failing.items() if name not in was_failing) if head else (),
        newly_passing=tuple(name for name in was_failing if name in now_passing),
        definition_changed=bool(base and head and base.case.substance != head.case.substance),
    )


def change_of(base: Verdict | None, head: Verdict | None) -> Change:
    if base is None:
        return Change.ADDED
    if head is None:
        return Change.REMOVED
    if Verdict.INCONCLUSIVE in (base, head):
        return Change.INCONCLUSIVE
    if base is Verdict.PASS:
        return Change.UNCHANGED if head is Verdict.PASS else Change.BROKE
    return Change.FIXED if head is Verdict.PASS else Change.STILL_FAILING
