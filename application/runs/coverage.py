"""Reading what a run did not check."""

from application.common.access import Caller, reading
from application.common.services import Services
from application.ports.store import Reader
from domain.cases.case import Case
from domain.gates.coverage import Gap, gaps_in
from domain.runs.run import Run


def read_gaps(services: Services, caller: Caller, run_id: str) -> dict[Gap, int]:
    """Empty until the run has ended, because it reads every case and a run that goes on is polled."""
    with reading(services, caller) as log:
        run = caller.find(log, Run, run_id)
        return gaps_of(log, run) if run.ending else {}


def gaps_of(log: Reader, run: Run) -> dict[Gap, int]:
    return gaps_in(run, log.load_all(Case, run.cases))
