"""Where a run stands: what its gate decided, and how it compares with an earlier run."""

from collections.abc import Mapping
from dataclasses import dataclass

from application.common.access import Caller, reading
from application.common.services import Services
from application.ports.store import EventQuery
from application.runs.comparing import side_in
from application.runs.lineage import previous_of
from domain.cases.case import Case
from domain.runs.comparison import Comparison, compare
from domain.runs.run import Run, RunGated


@dataclass(frozen=True)
class Standing:
    gated: RunGated | None
    """The latest decision of a gate."""
    comparison: Comparison | None
    """With that gate's baseline, or else with the run that the console offers."""
    cases: Mapping[str, Case]


def read_standing(services: Services, caller: Caller, run: Run) -> Standing:
    with reading(services, caller) as log:
        gates = list(log.records(EventQuery(stream=run.id, topics=(RunGated.TOPIC,), newest_first=True, limit=1)))
        gated = next((each.event for each in gates if isinstance(each.event, RunGated)), None) if run.ending else None
        if gated and gated.baseline_id:
            base: Run | None = caller.find(log, Run, gated.baseline_id)
        else:
            base = previous_of(log, run) if run.ending else None
        return Standing(
            gated=gated,
            comparison=compare(side_in(log, base), side_in(log, run)) if base else None,
            cases={case.id: case for case in log.load_all(Case, run.cases)},
        )
