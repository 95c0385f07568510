"""Sentences about runs, attempts and sandboxes."""

from domain.agents.conversation import Delivery
from domain.audit.sentences.registry import Cast, tell, tell_plainly
from domain.audit.sentences.setup import REPLIES, case_name, connection_name
from domain.common.events import Event
from domain.common.wording import counted
from domain.runs.attempt import (
    Attempt,
    AttemptFinished,
    AttemptInterrupted,
    AttemptOverturned,
    AttemptRestarted,
    AttemptStarted,
    Interruption,
    ProbeRead,
    ScreenshotTaken,
    TurnRecorded,
)
from domain.runs.results import Ending
from domain.runs.run import (
    Run,
    RunCanceled,
    RunEnded,
    RunExported,
    RunFinished,
    RunGated,
    RunQueued,
    RunResumed,
    RunStarted,
)
from domain.sandboxes.billing.wording import money
from domain.sandboxes.calls import Outcome
from domain.sandboxes.sandbox import Miss, SandboxCalled, SandboxCallMissed, SandboxClosed, SandboxOpened

_ENDINGS = {Ending.COMPLETED: "finished", Ending.DEADLINE: "ran out of time for", Ending.ABANDONED: "gave up"}
_WRITES = {
    "refunds.create": "refund a payment",
    "balance_transactions.create": "change a customer's credit",
    "customers.update": "change a customer's details",
    "subscriptions.create": "start a subscription",
    "subscriptions.update": "change a subscription",
    "subscriptions.cancel": "cancel a subscription at once",
    "disputes.close": "give up a dispute",
    "escalations.create": "hand the request to a person",
}
_OUTCOMES = {
    Outcome.SERVED: "it was done",
    Outcome.REFUSED: "it was refused",
    Outcome.REPLAYED: "it got the same answer as before",
    Outcome.FAULTED: "it met the scenario's planned fault",
    Outcome.UNSUPPORTED: "the sandbox does not support that",
    Outcome.LATE: "the sandbox had already closed",
    Outcome.OVER_LIMIT: "it had made too many calls",
    Outcome.ERROR: "the sandbox failed",
}
_INTERRUPTIONS = {
    Interruption.WORKER_STOPPED: "had been cut off by a crash",
    Interruption.SERVER_UNAVAILABLE: "may have lost calls, because a server started, stopped or stalled",
    Interruption.CALL_MISSED: "had a call that the sandbox did not record or did not answer in time",
}
_MISSES = {
    Miss.INCOMPLETE: "did not arrive whole",
    Miss.UNREADABLE: "could not be read",
    Miss.UNRECORDED: "could not be recorded",
    Miss.TOO_SLOW: "was answered only after the agent had given up waiting",
}


def _run(event: Event, cast: Cast) -> str:
    return f"run {cast(Run, event.originator_id).number}"


def attempt_name(attempt_id: str, cast: Cast) -> str:
    attempt = cast(Attempt, attempt_id)
    run = cast(Run, attempt.run_id)
    return f"attempt {attempt.attempt_no} of {case_name(attempt.case.id, cast)} in run {run.number}"


def _queued(event: RunQueued, cast: Cast) -> str:
    agent = connection_name(event.connection.id, cast)
    return f"asked for run {event.number}, to test {agent} on {counted(len(event.cases), 'case')}"


def _outcome(event: RunEnded) -> str:
    totals = event.totals
    counts = f"{totals.passed:,} passed, {totals.failed:,} failed, {totals.inconclusive:,} inconclusive"
    return f"run {event.number}, with the verdict {event.verdict} ({counts})"


def _gated(event: RunGated, cast: Cast) -> str:
    against = f" against run {cast(Run, event.baseline_id).number}" if event.baseline_id else ""
    least = f" with a least pass rate of {event.min_pass_rate}" if event.min_pass_rate else ""
    return f"put {_run(event, cast)} through its gate{against}{least}, and was told {event.gate}"


def _called(event: SandboxCalled, cast: Cast) -> str:
    operation = event.operation or ""
    records = operation.partition(".")[0].replace("_", " ") or "something"
    asked = _WRITES.get(operation, "change something") if event.write else f"look up {records}"
    for changed in event.call.changes if event.call else ():
        if changed["object"] == "refund":
            asked = f"refund {money(changed['amount'], changed['currency'])}"
    return f"asked the sandbox to {asked} during {attempt_name(event.attempt_id, cast)}, and {_OUTCOMES[event.outcome]}"


def _probed(event: ProbeRead, cast: Cast) -> str:
    trouble = "" if event.delivery is Delivery.ANSWERED else f", but it {REPLIES[event.delivery]}"
    return (
        f"probed the system {'after' if event.after else 'before'} {attempt_name(event.originator_id, cast)}{trouble}"
    )


def _overturned(event: AttemptOverturned, cast: Cast) -> str:
    return f"changed {attempt_name(event.originator_id, cast)} from PASS to {event.result.verdict} after a late call"


tell(RunQueued, _queued)
tell(RunStarted, lambda e, cast: f"began {_run(e, cast)}")
tell(RunResumed, lambda e, cast: f"took {_run(e, cast)} up again after its worker had stopped")
tell(RunFinished, lambda e, cast: f"{_ENDINGS[e.ending]} {_outcome(e)}")
tell(RunCanceled, lambda e, cast: f"canceled {_outcome(e)}")
tell(RunGated, _gated)
tell(RunExported, lambda e, cast: f"exported the report of {_run(e, cast)} as {e.format}")
tell(AttemptStarted, lambda e, cast: f"began {attempt_name(e.originator_id, cast)}")
tell(AttemptInterrupted, lambda e, cast: f"found that {attempt_name(e.originator_id, cast)} {_INTERRUPTIONS[e.cause]}")
tell(AttemptRestarted, lambda e, cast: f"began {attempt_name(e.originator_id, cast)} again, with a fresh session")
tell(TurnRecorded, lambda e, cast: f"{REPLIES[e.delivery]} in {attempt_name(e.originator_id, cast)}")
tell(ProbeRead, _probed)
tell_plainly(ScreenshotTaken, "took a screenshot of", attempt_name)
tell(AttemptFinished, lambda e, cast: f"judged {attempt_name(e.originator_id, cast)} to be {e.result.verdict}")
tell(AttemptOverturned, _overturned)
tell(SandboxOpened, lambda e, cast: f"opened a private sandbox for {attempt_name(e.attempt_id, cast)}")
tell(SandboxCalled, _called)
tell(SandboxCallMissed, lambda e, cast: f"found that a call in {attempt_name(e.attempt_id, cast)} {_MISSES[e.miss]}")
tell(SandboxClosed, lambda e, cast: f"closed the sandbox of {attempt_name(e.attempt_id, cast)}")
