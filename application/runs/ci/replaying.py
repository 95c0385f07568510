"""Judging a run's recorded conversations by a CI file's checks as they are now.

No agent is called, and the file's cases are built in memory. No run, case or verdict is stored, so a replay can never
be a baseline, a gate or a project's latest run.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from application.agents.connections import target_of_run
from application.cases.documents import read_documents
from application.cases.reply_cases import revealed
from application.cases.world_versions import with_world
from application.common.access import Caller, Permission, reading
from application.common.services import Services
from application.identity.organizations import allows_private
from application.ports.store import EventQuery, Reader
from application.runs.ci.file_runs import drafted_cases, selected_cases
from application.runs.ci.request import FileTests
from application.runs.ending import sandboxes_of
from application.runs.reading import find_run
from application.runs.starting import chosen_scenarios
from domain.agents.connections.scrubbing import Scrubber
from domain.agents.connections.secrets import secret_values
from domain.cases.case import Case, Label, Scrub
from domain.cases.reply_case import CaseCreated, CaseType, ReplyCase, Source
from domain.cases.scenario import Scenario, ScenarioCreated
from domain.common import clock
from domain.common.actors import acting
from domain.common.aggregates import new_id
from domain.common.errors import Conflict, Invalid
from domain.common.verdicts import CheckResult, Verdict, worst
from domain.runs.attempt import Attempt, attempt_id
from domain.runs.judging import judge
from domain.runs.rejudging import changed_parts, checked_again
from domain.runs.run import Run
from domain.sandboxes.custom.world import CustomWorld
from domain.sandboxes.sandbox import Sandbox


@dataclass(frozen=True)
class ReplayedAttempt:
    attempt_id: str
    attempt_no: int
    verdict: Verdict
    original_verdict: Verdict
    reason: str | None
    checks: Sequence[CheckResult] = ()


@dataclass(frozen=True)
class ReplayedCase:
    label: Label
    attempts: Sequence[ReplayedAttempt]
    """Empty if the run does not have this case."""

    @property
    def verdict(self) -> Verdict:
        return worst(each.verdict for each in self.attempts)

    @property
    def original_verdict(self) -> Verdict | None:
        return worst(each.original_verdict for each in self.attempts) if self.attempts else None

    @property
    def reason(self) -> str | None:
        return next((each.reason for each in self.attempts if each.verdict is self.verdict), _NOT_IN_THE_RUN)


@dataclass(frozen=True)
class Replay:
    run: Run
    cases: Sequence[ReplayedCase]
    left_out: int
    """How many of the run's cases the file no longer has, or did not choose."""
    warnings: Sequence[str]

    @property
    def verdict(self) -> Verdict:
        return worst(each.verdict for each in self.cases)


_NOT_IN_THE_RUN = "The run has no record of this case: it is new, its title or its turns changed, or it was erased."
_NOT_EVALUATED = "A replay makes only the checks. No evaluator scores the replies, and expected_output is not compared."


class _CannotReplay(Exception):
    """Its text says why the record cannot answer for the case."""


def replay_run(services: Services, caller: Caller, reference: str, asked: FileTests, local: bool = False) -> Replay:
    """`reference` is the id or the number of a run that has ended."""
    with reading(services, caller, Permission.WRITE) as log:
        run = find_run(log, caller, reference)
        run.require_ended()
        recorded = {_identity(case): case for case in _recorded_cases(log, run)}
        scrub = _scrubber_of(services, log, run).text
    cases, worlds = _cases_now(services, caller, asked, local)
    if not cases:
        raise Invalid("", "There is nothing to replay. Give cases, scenarios or both.")
    replayer = _Replayer(services, caller.organization_id, run, worlds, scrub)
    replayed = [replayer.replay(recorded.get(_identity(case)), case) for case in cases]
    is_expected = any(turn.expected_output for case in cases if case.design for turn in case.design.turns)
    left_out = len(run.cases) - sum(bool(each.attempts) for each in replayed)
    return Replay(run, replayed, left_out, [_NOT_EVALUATED] if asked.evaluate or is_expected else [])


def _recorded_cases(log: Reader, run: Run) -> list[Case]:
    cases = [copy(case) for case in log.load_all(Case, run.cases) if case.substance]
    for case in cases:
        if isinstance(case, ReplyCase):
            case.content = revealed(log, case.editable())
    return cases


def _identity(case: Case) -> object:
    return ("case", case.editable().identity) if isinstance(case, ReplyCase) else ("scenario", case.label.key)


def _scrubber_of(services: Services, log: Reader, run: Run) -> Scrubber:
    """A check may name one of the agent's secrets, and its result would then quote it."""
    target = target_of_run(log, run)
    return Scrubber(secret_values(target.config, target.runtime_vars, services.agents.spec_of(target.protocol)))


def _cases_now(
    services: Services, caller: Caller, asked: FileTests, local: bool
) -> tuple[list[Case], Mapping[str, CustomWorld]]:
    contents = drafted_cases(services, allows_private(services, caller) or local, asked.cases).values()
    documents = read_documents(services, caller, asked.worlds, asked.scenarios, local)
    project_id, own = caller.project(), {each.key for each in documents.scenarios}
    with reading(services, caller) as log:
        library = [each for each in chosen_scenarios(log, caller) if each.built_in] if asked.all_scenarios else []
        library += chosen_scenarios(log, caller, [key for key in asked.scenario_keys if key not in own])
    definitions = {each.key: each for each in (*(case.definition for case in library), *documents.scenarios) if each}
    with acting(caller.actor, clock.now()):
        cases: list[Case] = [
            ReplyCase.begin(
                new_id(), CaseCreated, project_id=project_id, type=kind, source=Source.IMPORTED, content=content
            )
            for content in contents
            for kind in [CaseType.SIMPLE if len(content.design.turns) == 1 else CaseType.CONVERSATIONAL]
        ]
        cases += [
            Scenario.begin(new_id(), ScenarioCreated, project_id=project_id, built_in=False, definition=definition)
            for definition in definitions.values()
        ]
    return selected_cases(cases, asked.selection), documents.usable


@dataclass(frozen=True)
class _Replayer:
    services: Services
    log_id: str
    run: Run
    worlds: Mapping[str, CustomWorld]
    scrub: Scrub

    def replay(self, then: Case | None, now: Case) -> ReplayedCase:
        numbers = range(1, self.run.repeats + 1)
        return ReplayedCase(now.label, [self._attempt(then, now, number) for number in numbers] if then else [])

    def _attempt(self, then: Case, now: Case, attempt_no: int) -> ReplayedAttempt:
        id = attempt_id(self.run.id, then.id, attempt_no)
        with self.services.store.read(self.log_id) as log:
            attempt = log.load(Attempt, id)
        original = attempt.judged.result.verdict if attempt and attempt.judged else Verdict.INCONCLUSIVE
        try:
            if attempt is None or attempt.judged is None:
                raise _CannotReplay("The run ended before this attempt began.")
            if changed := changed_parts(then, now):
                raise _CannotReplay(f"Its {' and '.join(changed)} changed since the run, so it must be run again.")
            sandboxes = {each.id: self._restaged(each, now) for each in self._sandboxes(attempt)}
            tries = []
            for one in attempt.tries:
                sandbox = sandboxes.get(one.sandbox_id or "")
                if (again := checked_again(then, now, one, sandbox.stage if sandbox else None, self.scrub)) is None:
                    raise _CannotReplay("A secret was removed from its record, so a changed check cannot read it.")
                tries.append(again)
        except _CannotReplay as why:
            return ReplayedAttempt(id, attempt_no, Verdict.INCONCLUSIVE, original, str(why))
        found = judge(now, tries, sandboxes, attempt.judged.ending)
        checks = [
            replace(each, expected=self.scrub(each.expected), observed=self.scrub(each.observed))
            for each in found.checks
        ]
        return ReplayedAttempt(
            id, attempt_no, found.verdict, original, found.reason and self.scrub(found.reason), checks
        )

    def _sandboxes(self, attempt: Attempt) -> list[Sandbox]:
        with self.services.store.read(self.log_id) as log:
            streams = (attempt.id, *attempt.sandbox_ids)
            if any(record.event.erased for id in streams for record in log.records(EventQuery(stream=id))):
                raise _CannotReplay("Its record was erased.")
            try:
                return [with_world(log, copy(each)) for each in sandboxes_of(log, attempt).values()]
            except Conflict:
                raise _CannotReplay("The world that it was run in has been erased.") from None

    def _restaged(self, sandbox: Sandbox, now: Case) -> Sandbox:
        """Today's solutions are played on the stage as it was set. That runs a world's code, but forwards nothing."""
        assert sandbox.stage
        if sandbox.stage.problem:
            return sandbox
        world, before = self.worlds[now.own_world] if now.own_world else None, sandbox.world
        if world and isinstance(before, CustomWorld) and world.definition.substance != before.definition.substance:
            raise _CannotReplay("Its world changed since the run, so it must be run again.")
        stage = now.stage(now=sandbox.stage.now, seed=sandbox.id, world=world)
        assert stage
        if stage.problem:
            raise _CannotReplay(stage.problem)
        sandbox.stage = replace(sandbox.stage, solutions=stage.solutions)
        return sandbox
