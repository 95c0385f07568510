"""How a project stands. The work does not grow with the number of its runs."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from application.access import Caller, reading
from application.organizations import organization_of
from application.ports.store import Query, Reader
from application.runs.lineage import predecessor
from application.runs.reading import RunTotals, summary_of
from application.services import Services
from domain import clock
from domain.cases.case import Label
from domain.connections.build import Build
from domain.connections.connection import Connection
from domain.events import Meter
from domain.runs.comparison import Change, change_of
from domain.runs.run import Run, RunStatus
from domain.runs.tally import CaseTally
from domain.verdicts import Verdict

TREND_RUNS = 30
STUDIED_RUNS = 10
STUDIED_ATTEMPTS = 20_000
LISTED = 5

Tallies = Callable[[str], Mapping[str, CaseTally]]


@dataclass(frozen=True)
class Point:
    run: Run
    previous: Run | None


@dataclass(frozen=True)
class BrokenCase:
    case_id: str
    label: Label
    fixed: bool
    """It passed in the newest run that has it."""


@dataclass(frozen=True)
class Breakage:
    base: Run
    head: Run
    count: int
    cases: list[BrokenCase]


@dataclass(frozen=True)
class FlakyCase:
    """The figures are of the runs in which its attempts disagreed, and `run_id` is the newest of those."""

    case_id: str
    label: Label
    run_id: str
    passes: int
    attempts: int


@dataclass(frozen=True)
class Overview:
    has_connection: bool
    has_build: bool
    recent: list[RunTotals]
    trend: list[Point]
    """Finished runs, newest first. A cancelled run says little about the agent."""
    studied: int
    """In how many of those breakages and flaky cases were looked for."""
    breakage: Breakage | None
    flaky_count: int
    flaky: list[FlakyCase]
    used: Mapping[Meter, int]
    limits: Mapping[Meter, int]


def read_overview(services: Services, caller: Caller) -> Overview:
    with reading(services, caller) as log:
        project = caller.project()
        done = log.search(Run, Query(project_id=project, statuses=[RunStatus.DONE], limit=TREND_RUNS)).items
        trend = [Point(run, predecessor(run, done[place:])) for place, run in enumerate(done, 1)]
        studied, by_id = _affordable(trend), {run.id: run for run in done}

        @cache
        def tallies(run_id: str) -> dict[str, CaseTally]:
            return {each.case.id: each for each in by_id[run_id].tally(log.attempts(run_id))}

        flaky = _flaky(studied, tallies)
        return Overview(
            has_connection=bool(log.search(Connection, Query(project_id=project, active=True, limit=1)).items),
            has_build=bool(log.search(Build, Query(project_id=project, limit=1)).items),
            recent=[summary_of(log, run) for run in log.search(Run, Query(project_id=project, limit=LISTED)).items],
            trend=trend,
            studied=len(studied),
            breakage=_last_breakage(log, studied, tallies),
            flaky_count=len(flaky),
            flaky=[_flaky_case(log, seen) for seen in flaky[:LISTED]],
            used={meter: log.used(meter, clock.now()) for meter in Meter},
            limits=organization_of(log).subscription.limits,
        )


def _affordable(trend: Sequence[Point]) -> Sequence[Point]:
    attempts = 0
    for count, point in enumerate(trend[:STUDIED_RUNS], 1):
        attempts += len(point.run.cases) * point.run.repeats
        if attempts >= STUDIED_ATTEMPTS:
            return trend[:count]
    return trend[:STUDIED_RUNS]


def _last_breakage(log: Reader, studied: Sequence[Point], tallies: Tallies) -> Breakage | None:
    newest: dict[str, Verdict | None] = {}
    for point in studied:
        head = tallies(point.run.id)
        newest = {id: each.verdict for id, each in head.items()} | newest
        if point.previous is None or point.run.verdict is not Verdict.FAIL:
            continue
        base = tallies(point.previous.id)
        shared = (each for id, each in head.items() if id in base)
        broke = [each.case for each in shared if change_of(base[each.case.id].verdict, each.verdict) is Change.BROKE]
        if broke:
            listed = sorted(broke, key=lambda case: newest[case.id] is Verdict.PASS)[:LISTED]
            named = zip(listed, log.labels(listed), strict=True)
            cases = [BrokenCase(case.id, label, newest[case.id] is Verdict.PASS) for case, label in named]
            return Breakage(point.previous, point.run, len(broke), cases)
    return None


def _flaky(studied: Sequence[Point], tallies: Tallies) -> list[list[tuple[Run, CaseTally]]]:
    """For each flaky case, the runs in which it was. The most often flaky is first."""
    seen = defaultdict(list)
    for point in studied:
        if point.run.repeats > 1:
            for id, each in tallies(point.run.id).items():
                if each.flaky:
                    seen[id].append((point.run, each))
    return sorted(seen.values(), key=len, reverse=True)


def _flaky_case(log: Reader, seen: Sequence[tuple[Run, CaseTally]]) -> FlakyCase:
    run, newest = seen[0]
    passes, attempts = sum(each.passes for _, each in seen), sum(len(each.attempts) for _, each in seen)
    return FlakyCase(newest.case.id, log.labels([newest.case])[0], run.id, passes, attempts)
