"""The private copy of a world that one try acts on. Every call to it is an event."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from domain.common.actors import current_stamp
from domain.common.aggregates import Aggregate
from domain.common.events import Creation, Event, private
from domain.sandboxes.calls import Call, CallOutcome, Request
from domain.sandboxes.stage import Stage
from domain.sandboxes.world import World
from domain.sandboxes.worlds import world_named

SANDBOX_KEY_START = "sk_test_"
MAX_CALLS = 1000


class Miss(StrEnum):
    """How a call reached a server, and yet was not both recorded and answered."""

    INCOMPLETE = "incomplete"
    """It did not arrive as a whole HTTP request, so it was not served."""
    UNREADABLE = "unreadable"
    """It was an MCP tool call that broke the protocol, so it was not served."""
    UNRECORDED = "unrecorded"
    """The server could not put it in the log, so it was not served."""
    TOO_SLOW = "too_slow"
    """It was served and recorded, but the agent had given up waiting for the answer."""


@dataclass(frozen=True)
class RecordedCall:
    call: Call
    write: bool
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
    outcome: CallOutcome
    status: int
    call: Call | None = private(default=None)

    def apply(self, sandbox: "Sandbox") -> None:
        if self.call:
            sandbox.recorded += (RecordedCall(self.call, self.write, self.timestamp, self.position),)


class SandboxCallMissed(Event):
    TOPIC = "sandbox.call_missed"
    attempt_id: str
    miss: Miss

    def apply(self, sandbox: "Sandbox") -> None:
        sandbox.misses += (self.miss,)


class SandboxClosed(Event):
    TOPIC = "sandbox.closed"
    attempt_id: str
    closed_at: datetime
    """For people to read. Whether a call was late follows from its place in the log, not from this time."""


class Sandbox(Aggregate):
    TOPIC = "sandbox"
    SUBJECT = "run_id"
    project_id: str
    run_id: str
    attempt_id: str
    stage: Stage | None
    recorded: tuple[RecordedCall, ...] = ()
    misses: tuple[Miss, ...] = ()
    closed_at: datetime | None = None

    @property
    def world(self) -> World:
        return world_named(self.stage.world if self.stage else None)

    @property
    def calls(self) -> list[Call]:
        return [each.call for each in self.recorded]

    @property
    def late_writes(self) -> list[Call]:
        return [each.call for each in self.recorded if each.write and each.call.outcome is CallOutcome.LATE]

    def answer(self, request: Request) -> Call:
        calls, refuse = self.calls, self.world.refuse
        if self.stage is None:
            return refuse(request, CallOutcome.LATE)  # Erased: recording the call would bring its data back.
        if len(calls) > MAX_CALLS:
            return refuse(request, CallOutcome.OVER_LIMIT)  # The log already shows that the limit was passed.
        if len(calls) == MAX_CALLS:
            return self._record(refuse(request, CallOutcome.OVER_LIMIT))
        if self.closed_at:
            return self._record(refuse(request, CallOutcome.LATE))
        # The stage was set by a worker's clock, so only the time that has passed is taken from the log's.
        now = self.stage.now + int((current_stamp().time - self.created_on).total_seconds())
        return self._record(self.world.serve(self.stage, calls, request, now=now, seed=self.id))

    def answer_with_error(self, request: Request) -> Call:
        """Records that a failure of ours kept the call from being served."""
        return self._record(self.world.refuse(request, CallOutcome.ERROR))

    def _record(self, call: Call) -> Call:
        self.emit(
            SandboxCalled,
            attempt_id=self.attempt_id,
            operation=call.operation,
            write=self.world.is_write(call.request),
            outcome=call.outcome,
            status=call.status,
            call=call,
        )
        return call

    def note_missed_call(self, miss: Miss) -> None:
        """One of each kind is enough. A closed sandbox refuses calls, so a slow answer no longer matters."""
        if miss not in self.misses and not (self.closed_at and miss is Miss.TOO_SLOW):
            self.emit(SandboxCallMissed, attempt_id=self.attempt_id, miss=miss)

    def close(self) -> None:
        if self.closed_at is None:
            self.emit(SandboxClosed, attempt_id=self.attempt_id, closed_at=current_stamp().time)
