"""The private billing account of one try. Every call to it is an event."""

from dataclasses import dataclass
from datetime import datetime

from domain.actors import current_stamp
from domain.aggregates import Aggregate
from domain.billing.calls import Call, Outcome, Request, after
from domain.billing.provider import refuse, serve
from domain.events import Creation, Event, private
from domain.scenarios.stage import Stage

MAX_CALLS = 1000


@dataclass(frozen=True)
class RecordedCall:
    call: Call
    at: datetime
    position: int


class SandboxOpened(Creation):
    TOPIC = "sandbox.opened"
    project_id: str
    run_id: str
    attempt_id: str
    stage: Stage | None = private(default=None)


class SandboxCalled(Event):
    TOPIC = "sandbox.called"
    attempt_id: str
    operation: str | None
    write: bool
    outcome: Outcome
    status: int
    call: Call | None = private(default=None)

    def apply(self, sandbox: "Sandbox") -> None:
        if self.call:
            sandbox.recorded += (RecordedCall(self.call, self.timestamp, self.position),)


class SandboxClosed(Event):
    TOPIC = "sandbox.closed"
    attempt_id: str
    closed_at: datetime
    """When the conversation ended, which is a moment before this event could be committed."""


class Sandbox(Aggregate):
    TOPIC = "sandbox"
    project_id: str
    run_id: str
    attempt_id: str
    stage: Stage | None
    recorded: tuple[RecordedCall, ...] = ()
    closed_at: datetime | None = None

    @property
    def subject(self) -> str:
        return self.run_id

    @property
    def calls(self) -> list[Call]:
        return [each.call for each in self.recorded]

    @property
    def late_writes(self) -> list[Call]:
        """Those that were refused as late, and any that slipped in while the closing was being committed."""
        return [
            each.call
            for each in self.recorded
            if each.call.request.is_write
            and (each.call.outcome is Outcome.LATE or (self.closed_at is not None and each.at > self.closed_at))
        ]

    def answer(self, request: Request) -> Call:
        calls = self.calls
        if self.stage is None:
            return refuse(request, Outcome.LATE)  # Erased: recording the call would bring its data back.
        if len(calls) > MAX_CALLS:
            return refuse(request, Outcome.OVER_LIMIT)  # The log already shows that the limit was passed.
        if len(calls) == MAX_CALLS:
            return self.record(refuse(request, Outcome.OVER_LIMIT))
        if self.closed_at:
            return self.record(refuse(request, Outcome.LATE))
        now = int(current_stamp().time.timestamp())
        account = after(self.stage.account, calls)
        return self.record(serve(account, calls, self.stage.faults, request, now=now, seed=self.id))

    def record(self, call: Call) -> Call:
        self.emit(
            SandboxCalled,
            attempt_id=self.attempt_id,
            operation=call.operation,
            write=call.request.is_write,
            outcome=call.outcome,
            status=call.status,
            call=call,
        )
        return call

    def close(self, at: datetime) -> None:
        if self.closed_at is None:
            self.emit(SandboxClosed, attempt_id=self.attempt_id, closed_at=at)
