"""Assessing an attempt's conversation once it has ended, and then judging the attempt."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from application.cases.assessing import Assessor
from application.ports.store import Transaction
from application.runs.ending import end_try, sandboxes_to_judge
from application.runs.execution.recorder import Recorder
from domain.cases.case import Case, Scrub
from domain.cases.transcript import Transcript
from domain.checks.assessed import Assessment, is_assessed, uses_model
from domain.checks.registry import Check
from domain.runs.attempt import Attempt
from domain.runs.transcripts import transcript_of_tries
from domain.sandboxes.placeholders import filled_check


@dataclass(frozen=True)
class AttemptAssessor:
    assessor: Assessor
    recorder: Recorder
    scrub: Scrub

    async def finish(self, attempt: Attempt, case: Case, policy_checks: Sequence[Check]) -> None:
        """Each assessment is committed as it comes, so a worker that takes over pays only for those that are left."""
        checks, transcript = await asyncio.to_thread(self._left_to_assess, attempt, case, policy_checks)

        def keep(assessment: Assessment, tx: Transaction) -> None:
            attempt.record_assessment(assessment)
            tx.add(attempt)

        async def assess(check: Check) -> None:
            await self.recorder.commit(partial(keep, await self.assessor.assess_one(check, transcript, self.scrub)))

        async with asyncio.TaskGroup() as tasks:
            for check in checks:
                tasks.create_task(assess(check))
        await self.recorder.commit(lambda tx: end_try(tx, attempt, case, None, policy_checks))

    def _left_to_assess(
        self, attempt: Attempt, case: Case, policy_checks: Sequence[Check]
    ) -> tuple[list[Check], Transcript]:
        last = attempt.tries[-1]
        with self.assessor.services.store.read(self.assessor.log_id) as log:
            sandboxes = sandboxes_to_judge(log, attempt)
        stage = sandboxes[last.sandbox_id].stage if last.sandbox_id else None
        done = {each.name for each in last.assessments}
        checks = [
            filled_check(check, stage, "") if stage and not stage.problem and uses_model(check) else check
            for check in case.assessed_checks
            if check["name"] not in done
        ]
        checks += [check for check in policy_checks if is_assessed(check) and check["name"] not in done]
        return checks, transcript_of_tries(attempt.tries, sandboxes)
