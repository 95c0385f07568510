"""Which earlier run a run is best compared with."""

from collections.abc import Iterable, Iterator

from application.ports.store import Query, Reader
from domain.runs.run import Run, RunStatus

LOOK_BACK = 20


def predecessor(run: Run, earlier: Iterable[Run]) -> Run | None:
    """The newest finished run of the same cases, or failing that, of some of them. `earlier` is newest first."""
    cases, overlapping = {case.id for case in run.cases}, None
    for other in earlier:
        if other.status is not RunStatus.DONE:
            continue
        if len(other.cases) == len(cases) and all(case.id in cases for case in other.cases):
            return other
        if overlapping is None and any(case.id in cases for case in other.cases):
            overlapping = other
    return overlapping


def previous_of(log: Reader, run: Run) -> Run | None:
    """A scheduled run goes with the one that its schedule compared it with."""
    scheduled = log.find(Run, run.previous_run_id) if run.previous_run_id else None
    return scheduled if scheduled and scheduled.ending else predecessor(run, _before(log, run))


def _before(log: Reader, run: Run) -> Iterator[Run]:
    for number in range(run.number - 1, 0, -1)[:LOOK_BACK]:
        yield from log.search(Run, Query(project_id=run.project_id, lookup=str(number))).items
