"""The server's side: handing a client its run's turns, and passing its answers on."""

import threading
import time
from collections.abc import Sequence

import msgspec

from application.common.access import Caller, Permission, existing, reading
from application.common.services import Services
from application.runs.relay.messages import Receipt, RelayedAnswer, ToClient, mailbox_names
from domain.agents.connections.config import Protocol
from domain.agents.connections.connection import Connection
from domain.common.errors import Conflict, Forbidden
from domain.runs.run import Run

WAIT_S = 2.0
MAX_BATCH = 1000
MOST_WAITING = 8
"""A fetch that waits holds a thread of the API. Beyond this many, a fetch with nothing to give returns at once."""

_waiting = threading.Semaphore(MOST_WAITING)


def fetch_turns(services: Services, caller: Caller, run_id: str, received: list[str]) -> list[ToClient] | None:
    """What is waiting for the client, or None once the run has ended. Nothing is given twice."""
    if (names := _mailboxes_of(services, caller, run_id)) is None:
        services.mailboxes.close_all(run_id)  # Its worker may have died.
        return None
    to_client, to_worker = names
    services.mailboxes.post(to_worker, [msgspec.json.encode(Receipt(received))])
    may_wait, began = _waiting.acquire(blocking=False), time.monotonic()
    try:
        while not (taken := services.mailboxes.take(to_client, MAX_BATCH)):
            if not may_wait or (waited := time.monotonic() - began) > WAIT_S:
                break
            time.sleep(pause_after(waited))
    finally:
        if may_wait:
            _waiting.release()
    return [msgspec.json.decode(each, type=ToClient) for each in taken]


def post_answers(services: Services, caller: Caller, run_id: str, answers: Sequence[RelayedAnswer]) -> None:
    """An answer that comes twice, or to a turn that is over, is ignored."""
    if names := _mailboxes_of(services, caller, run_id):
        services.mailboxes.post(names[1], [msgspec.json.encode(each) for each in answers])


def pause_after(quiet_s: float) -> float:
    """How long to wait before looking into a mailbox again. The longer it has been empty, the less often."""
    return min(0.05, max(0.005, quiet_s / 10))


def _mailboxes_of(services: Services, caller: Caller, run_id: str) -> tuple[str, str] | None:
    with reading(services, caller, Permission.WRITE) as log:
        version, known = services.relayed_runs.last(key := (log.log_id, run_id)) or (0, None)
        if known and version == log.version_of(run_id):
            run = caller.own(known, Run.NOUN, run_id)
        elif (run := caller.find(log, Run, run_id)).ending:
            return None
        elif run.local or existing(log.find(Connection, run.connection.id)).protocol is not Protocol.CLIENT:
            raise Conflict(f"Run {run.number} has no turns to relay: Testigo calls its agent itself.")
        else:
            services.relayed_runs.keep(key, run.version, run)
    if run.created_by != caller.actor.id:
        raise Forbidden(f"Only the API key or the user that started run {run.number} may fetch and answer its turns.")
    return mailbox_names(run.id, max(1, run.generation))
