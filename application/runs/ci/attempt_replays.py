"""Replaying one attempt: judging its record by the checks that its case has now."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from application.cases.assessing import Assessor
from application.cases.world_versions import with_world
from application.common.services import Services
from application.ports.store import EventQuery
from application.runs.ending import sandboxes_of
from domain.cases.case import Case, Scrub
from domain.checks.assessed import Assessment, is_assessed, uses_model
from domain.checks.registry import Check
from domain.common.errors import Conflict
from domain.common.verdicts import CheckResult, Verdict
from domain.runs.attempt import Attempt, Try, attempt_id
from domain.runs.judging import judge
from domain.runs.rejudging import changed_parts, checked_again
from domain.runs.run import Run
from domain.runs.transcripts import gap_of_ending, transcript_of_tries
from domain.sandboxes.custom.world import CustomWorld
from domain.sandboxes.placeholders import filled_check
from domain.sandboxes.sandbox import Sandbox


@dataclass(frozen=True)
class ReplayedAttempt:
    attempt_id: str
    attempt_no: int
    verdict: Verdict
    original_verdict: Verdict
    reason: str | None
    checks: Sequence[CheckResult] = ()
    tokens: int = 0


class _CannotReplay(Exception):
    """Its text says why the record cannot answer for the case."""


@dataclass(frozen=True)
class AttemptReplayer:
    services: Services
    log_id: str
    run: Run
    worlds: Mapping[str, CustomWorld]
    """As they are now, by key."""
    policy_checks_then: Sequence[Check]
    policy_checks: Sequence[Check]
    scrub: Scrub

    def new_checks(self, then: Case, now: Case) -> list[Check]:
        """Those that need a model or code, and that the run did not have in the same words."""
        earlier = [*then.assessed_checks, *self.policy_checks_then]
        return [each for each in self._assessed_checks(now) if each not in earlier]

    def _assessed_checks(self, now: Case) -> list[Check]:
        return [*now.assessed_checks, *filter(is_assessed, self.policy_checks)]

    async def replay(self, assessor: Assessor, then: Case, now: Case, attempt_no: int) -> ReplayedAttempt:
        id = attempt_id(self.run.id, then.id, attempt_no)
        with self.services.store.read(self.log_id) as log:
            attempt = log.load(Attempt, id)
        if attempt is None or attempt.judged is None:
            unstarted = "The run ended before this attempt began."
            return ReplayedAttempt(id, attempt_no, Verdict.INCONCLUSIVE, Verdict.INCONCLUSIVE, unstarted)
        original, ending = attempt.judged.result.verdict, attempt.judged.ending
        try:
            tries, sandboxes = self._record_of(attempt, then, now)
        except _CannotReplay as why:
            return ReplayedAttempt(id, attempt_no, Verdict.INCONCLUSIVE, original, str(why))
        kept, to_assess = self._assessments(then, now, tries[-1], sandboxes)
        made: tuple[Assessment, ...] = ()
        if to_assess:
            transcript = transcript_of_tries(tries, sandboxes, gap_of_ending(ending))
            made = await assessor.assess(to_assess, transcript, self.scrub)
        tries[-1] = replace(tries[-1], assessments=(*kept, *made))
        found, scrub = judge(now, tries, sandboxes, ending, self.policy_checks), self.scrub
        checks = [replace(each, expected=scrub(each.expected), observed=scrub(each.observed)) for each in found.checks]
        reason, tokens = found.reason and scrub(found.reason), sum(each.tokens for each in made)
        return ReplayedAttempt(id, attempt_no, found.verdict, original, reason, checks, tokens)

    def _assessments(
        self, then: Case, now: Case, last: Try, sandboxes: Mapping[str, Sandbox]
    ) -> tuple[list[Assessment], list[Check]]:
        """The run's assessments that still hold, which are not paid for again, and the checks that need a new one."""
        checks, new = self._assessed_checks(now), self.new_checks(then, now)
        same = {each["name"] for each in checks if each not in new}
        kept = {each.name: each for each in last.assessments if each.name in same and each.passed is not None}
        stage = sandboxes[last.sandbox_id].stage if last.sandbox_id else None
        return list(kept.values()), [
            filled_check(each, stage, "") if stage and uses_model(each) and each in now.assessed_checks else each
            for each in checks
            if each["name"] not in kept and not (stage and stage.problem)
        ]

    def _record_of(self, attempt: Attempt, then: Case, now: Case) -> tuple[list[Try], dict[str, Sandbox]]:
        if changed := changed_parts(then, now):
            raise _CannotReplay(f"Its {' and '.join(changed)} changed since the run, so it must be run again.")
        sandboxes = {each.id: self._restaged(each, now) for each in self._sandboxes(attempt)}
        tries = []
        for one in attempt.tries:
            stage = sandboxes[one.sandbox_id].stage if one.sandbox_id else None
            if (again := checked_again(then, now, one, stage, self.scrub)) is None:
                raise _CannotReplay("A secret was removed from its record, so a changed check cannot read it.")
            tries.append(again)
        return tries, sandboxes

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
