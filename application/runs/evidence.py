"""What an agent said and did in a run, straight from the events."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from application.cases.world_versions import with_world
from application.common.access import Caller, Permission, editing, existing, reading
from application.common.services import Services
from application.evaluations.outcomes import decision_on, rules_of
from application.ports.store import EventQuery, Reader
from application.runs.ending import sandboxes_of
from application.runs.reading import RunState, gaps_of, state_of
from domain.agents.build import Build
from domain.agents.connections.connection import Connection
from domain.cases.scenario import Scenario
from domain.common import clock
from domain.common.aggregates import Aggregate, Ref, replay
from domain.common.errors import NotFound
from domain.gates.coverage import Gap
from domain.gates.outcomes import Decision
from domain.identity.projects import Project
from domain.runs.attempt import Attempt, attempt_id
from domain.runs.run import Run
from domain.sandboxes.checks.changed_values import ChangedValue, changed_values
from domain.sandboxes.sandbox import Sandbox


@dataclass(frozen=True)
class AttemptEvidence:
    run: Run
    case: Ref
    attempt_no: int
    attempt: Attempt | None
    """None if it has not started."""
    sandboxes: Mapping[str, Sandbox]
    decision: Decision | None = None
    """Its outcome, unless that is its verdict."""
    changes: Mapping[str, Sequence[ChangedValue]] = field(default_factory=dict)
    """What was changed in each sandbox, by its id."""


@dataclass(frozen=True)
class RunEvidence:
    state: RunState
    attempts: Mapping[str, Attempt]
    sandboxes: Mapping[str, Sandbox]
    changes: Mapping[str, Sequence[ChangedValue]]
    gaps: Mapping[Gap, int]
    project_name: str
    agent_name: str
    build_label: str | None
    checkpoint: str
    taken_at: datetime

    def of(self, case: Ref, attempt_no: int) -> AttemptEvidence:
        run = self.state.run
        id = attempt_id(run.id, case.id, attempt_no)
        decision = self.state.results.decisions.get(id)
        return AttemptEvidence(run, case, attempt_no, self.attempts.get(id), self.sandboxes, decision, self.changes)


def read_attempt(services: Services, caller: Caller, run_id: str, id: str) -> AttemptEvidence:
    with reading(services, caller) as log:
        run = caller.find(log, Run, run_id)
        attempt = log.load(Attempt, id)
        if attempt and attempt.run_id == run.id:
            return evidence_of(log, run, attempt)
    for case in run.cases:
        for attempt_no in range(1, run.repeats + 1):
            if attempt_id(run.id, case.id, attempt_no) == id:
                return AttemptEvidence(run, case, attempt_no, None, {})
    raise NotFound(f"The run has no attempt with the id {id[:100]}.")


def read_screenshot(services: Services, caller: Caller, run_id: str, id: str) -> bytes:
    attempt = read_attempt(services, caller, run_id, id).attempt
    if attempt is None or attempt.png is None:
        raise NotFound("The attempt has no screenshot. Only a browser attempt that went wrong has one.")
    return attempt.png


def read_end_state(services: Services, caller: Caller, run_id: str, id: str) -> dict[str, Any] | None:
    """The records of the sandbox of an attempt's last try, as its calls have left them."""
    found = read_attempt(services, caller, run_id, id)
    tries = found.attempt.tries if found.attempt else ()
    sandbox = found.sandboxes.get(tries[-1].sandbox_id or "") if tries else None
    if sandbox is None or sandbox.stage is None or sandbox.stage.problem:
        return None
    with reading(services, caller) as log:
        return with_world(log, sandbox).world.conduct(sandbox.stage, sandbox.calls).end.whole()


def evidence_of(log: Reader, run: Run, attempt: Attempt) -> AttemptEvidence:
    decision = decision_on(log, rules_of(log, run), attempt)
    sandboxes = sandboxes_of(log, attempt)
    changes = _changes_in(log, sandboxes.values(), {attempt.id: attempt})
    return AttemptEvidence(run, attempt.case, attempt.attempt_no, attempt, sandboxes, decision, changes)


def export_run(services: Services, caller: Caller, id: str, format: str) -> RunEvidence:
    """The export is in the log, and under its checkpoint, before any of it leaves."""
    with editing(services, caller, Run, id, Permission.READ) as run:
        run.record_export(format)
    with reading(services, caller) as log:
        run = caller.find(log, Run, id)
        parts = _parts_of(log, run)
        attempts = {id: part for id, part in parts.items() if isinstance(part, Attempt)}
        sandboxes = {id: part for id, part in parts.items() if isinstance(part, Sandbox)}
        return RunEvidence(
            state=state_of(log, run),
            attempts=attempts,
            sandboxes=sandboxes,
            changes=_changes_in(log, sandboxes.values(), attempts),
            gaps=gaps_of(log, run),
            project_name=existing(log.find(Project, run.project_id)).name,
            agent_name=log.load_all(Connection, [run.connection])[0].name,
            build_label=existing(log.find(Build, run.build_id)).label if run.build_id else None,
            checkpoint=log.checkpoint(),
            taken_at=clock.now(),
        )


def _changes_in(
    log: Reader, sandboxes: Iterable[Sandbox], attempts: Mapping[str, Attempt]
) -> dict[str, list[ChangedValue]]:
    """For the sandboxes of a team's world, and those of a built-in one whose scenario has a solution."""
    staged = [
        (each, stage)
        for each in sandboxes
        if (stage := each.stage) and not stage.problem and (each.world_ref or stage.solutions)
    ]
    scenarios = log.load_all(Scenario, [attempts[sandbox.attempt_id].case for sandbox, _ in staged])
    return {
        sandbox.id: changed_values(scenario.definition, with_world(log, sandbox).world.conduct(stage, sandbox.calls))
        for (sandbox, stage), scenario in zip(staged, scenarios, strict=True)
        if scenario.definition
    }


def _parts_of(log: Reader, run: Run) -> dict[str, Aggregate | None]:
    parts: dict[str, Aggregate | None] = {}
    for record in log.records(EventQuery(subject=run.id)):
        parts[record.envelope.stream] = replay([record.event], parts.get(record.envelope.stream))
    return parts
