"""Comparing two runs. It reads only events, never a read model."""

from application.access import Caller, reading
from application.ports.store import EventQuery, Reader
from application.services import Services
from domain.cases.case import Case
from domain.runs.attempt import AttemptFinished, AttemptOverturned, Judged
from domain.runs.comparison import Comparison, Side, compare, side_of
from domain.runs.run import Run


def compare_runs(services: Services, caller: Caller, base_id: str, head_id: str) -> Comparison:
    with reading(services, caller) as log:
        base, head = caller.load(log, Run, base_id), caller.load(log, Run, head_id)
        return compare(side_in(log, base), side_in(log, head))


def side_in(log: Reader, run: Run) -> Side:
    run.require_ended()
    records = log.records(EventQuery(subject=run.id, topics=(AttemptFinished.TOPIC, AttemptOverturned.TOPIC)))
    judgements = (record.event for record in records if isinstance(record.event, Judged))
    return side_of(run, log.load_all(Case, run.cases), judgements)
