"""Which run a gate compares with, and whose failures someone has accepted by naming it."""

from collections.abc import Iterator
from dataclasses import dataclass

from application.common.access import Caller, existing
from application.ports.store import EventQuery, Reader
from application.runs.ci.request import LAST
from application.runs.lineage import runs_with
from application.runs.reading import find_run, summary_of
from domain.common.errors import Invalid
from domain.common.verdicts import Verdict
from domain.runs.run import Run, RunGated


@dataclass(frozen=True)
class Baseline:
    run: Run
    named: Run | None
    """The run whose failures were accepted: this one, or an earlier one that `last` has carried on from."""


def find_baseline(log: Reader, caller: Caller, run: Run, reference: str) -> Baseline | None:
    """`last` passes over a run that only a minimum pass rate let through, since nobody accepted its failures."""
    if reference != LAST:
        base = find_run(log, caller, reference)
        base.require_ended()
        if base.id == run.id:
            raise Invalid("baseline", "A run cannot be its own baseline.")
        if base.filtered:
            raise filtered_baseline(base.number)
        return Baseline(base, base)
    if run.file_key is None:
        raise Invalid("baseline", "Only the run of a file has a last one. Name a run.")
    for green in runs_with(log, run.project_id, {"green": [run.file_key]}):
        if green.id == run.id:
            continue
        if summary_of(log, green).outcome is Verdict.PASS:
            return Baseline(green, None)
        if named := _named_for(log, green):
            return Baseline(green, named)
    return None


def filtered_baseline(number: int) -> Invalid:
    return Invalid("baseline", f"Run {number} ran only some chosen cases, so it cannot be a baseline.")


def _named_for(log: Reader, run: Run) -> Run | None:
    """The run that was named as the baseline when this one's failures were first forgiven.

    Release 1.0.0 did not record whether a baseline was named. One that `last` could have chosen counts as not named.
    """
    position = log.size()
    while passed := next((each for each in _gates(log, run, position) if _is_pass_against_baseline(each)), None):
        assert passed.baseline_id
        base, position = existing(log.find(Run, passed.named_baseline_id or passed.baseline_id)), passed.position - 1
        if passed.named_baseline_id or not _could_be_last(log, base, run, position):
            return base
        run = base
    return None


def _is_pass_against_baseline(gated: RunGated) -> bool:
    return gated.gate is Verdict.PASS and gated.baseline_id is not None


def _could_be_last(log: Reader, base: Run, run: Run, position: int) -> bool:
    latest = next(_gates(log, base, position), None)
    return latest is not None and latest.gate is Verdict.PASS and base.file_key == run.file_key and not base.partial


def _gates(log: Reader, run: Run, position: int) -> Iterator[RunGated]:
    """Its decisions up to that position, newest first."""
    records = list(log.records(EventQuery(stream=run.id, topics=(RunGated.TOPIC,), last=position, newest_first=True)))
    return (record.event for record in records if isinstance(record.event, RunGated))
