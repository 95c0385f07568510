"""Judging an attempt, and bringing a run to its end."""

from collections.abc import Sequence

from application.cases.world_versions import with_world
from application.common.access import Caller, changing, existing
from application.common.services import Services
from application.evaluations.starting import follow_with_evaluation
from application.ports.store import Reader, Transaction
from application.runs.policies import policy_checks_of
from application.runs.reading import RunState, state_of
from domain.cases.case import Case
from domain.cases.plans import Plan
from domain.checks.assessed import is_assessed
from domain.checks.registry import Check
from domain.common.verdicts import Verdict
from domain.runs.attempt import Attempt, Interruption
from domain.runs.disturbances import interruption_of
from domain.runs.judging import judge
from domain.runs.results import Ending
from domain.runs.run import Run
from domain.sandboxes.sandbox import Sandbox


def cancel_run(services: Services, caller: Caller, id: str) -> RunState:
    """Takes effect at once, wherever the run's worker is. Canceling twice is the same as once."""
    with changing(services, caller) as tx:
        run = caller.load(tx, Run, id)
        if run.ending is not Ending.CANCELED:
            end_run(tx, run, Ending.CANCELED)
        return state_of(tx, run)


def end_run(tx: Transaction, run: Run, ending: Ending) -> None:
    """An attempt that is still open is judged on what it has done so far, so a broken rule is never lost."""
    rows = tx.attempts(run.id)
    unfinished = [existing(tx.load(Attempt, row.id)) for row in rows if row.result is None]
    policy_checks = policy_checks_of(tx, run)
    for attempt in unfinished:
        _finish(tx, attempt, _case_of(tx, attempt), policy_checks, sandboxes_to_judge(tx, attempt), ending)
    run.end(tx.attempts(run.id) if unfinished else rows, ending)
    tx.add(run)
    if run.evaluation and ending is Ending.COMPLETED:
        follow_with_evaluation(tx, run, run.evaluation)
    if run.plan_id:
        plan = existing(tx.find(Plan, run.plan_id))
        plan.end_execution(run.id)
        tx.add(plan)


def end_try(
    tx: Transaction,
    attempt: Attempt,
    case: Case,
    interruption: Interruption | None,
    policy_checks: Sequence[Check],
) -> None:
    """Judges the attempt, unless this try does not count and another could still show what the agent does.

    One that is still to be assessed only has its sandboxes closed, so that a call which comes meanwhile is late.
    """
    sandboxes = sandboxes_to_judge(tx, attempt)
    if interruption := interruption or interruption_of(attempt.tries[-1], sandboxes):
        attempt.interrupt(interruption)
        tx.add(attempt)
        has_failed = judge(case, attempt.tries, sandboxes, Ending.COMPLETED, policy_checks).verdict is Verdict.FAIL
        if attempt.may_try_again and not has_failed:
            return
    elif (case.assessed_checks or any(map(is_assessed, policy_checks))) and not attempt.is_being_assessed:
        for sandbox in sandboxes.values():
            sandbox.close()
        attempt.start_assessment()
        tx.add(attempt, *sandboxes.values())
        return
    _finish(tx, attempt, case, policy_checks, sandboxes, Ending.COMPLETED)


def _finish(
    tx: Transaction,
    attempt: Attempt,
    case: Case,
    policy_checks: Sequence[Check],
    sandboxes: dict[str, Sandbox],
    ending: Ending,
) -> None:
    for sandbox in sandboxes.values():
        sandbox.close()
    tx.add(attempt, *sandboxes.values())
    attempt.finish(judge(case, attempt.tries, sandboxes, ending, policy_checks), ending, tx.position)
    tx.add(attempt)


def reconsider_attempt(tx: Transaction, attempt_id: str) -> None:
    """After a call to a closed sandbox. Only a pass can be overturned, and only until its run has ended."""
    attempt = existing(tx.load(Attempt, attempt_id))
    judged = attempt.judged
    if judged and judged.result.verdict is Verdict.PASS and not (run := existing(tx.load(Run, attempt.run_id))).ending:
        case, sandboxes = _case_of(tx, attempt), sandboxes_to_judge(tx, attempt)
        judgement = judge(case, attempt.tries, sandboxes, judged.ending, policy_checks_of(tx, run))
        attempt.reconsider(judgement, tx.position)
        tx.add(attempt)


def sandboxes_of(log: Reader, attempt: Attempt) -> dict[str, Sandbox]:
    """Replay may stop between a try's start and its sandbox's opening."""
    return {id: sandbox for id in attempt.sandbox_ids if (sandbox := log.load(Sandbox, id))}


def sandboxes_to_judge(log: Reader, attempt: Attempt) -> dict[str, Sandbox]:
    return {id: with_world(log, sandbox) for id, sandbox in sandboxes_of(log, attempt).items()}


def _case_of(log: Reader, attempt: Attempt) -> Case:
    return log.load_all(Case, [attempt.case])[0]
