"""Answering an agent's call to its sandbox."""

import logging
import time
from dataclasses import replace

from application.access import existing
from application.connections import target_of
from application.ports.store import Reader, TokenKind
from application.runs.ending import reconsider_attempt
from application.services import Services
from domain.actors import Actor, acting, agent_of
from domain.billing.calls import Call, Outcome, Request
from domain.billing.provider import refuse
from domain.connections.connection import Connection
from domain.connections.secrets import Scrubber, secret_values
from domain.errors import Unauthorized, Unavailable
from domain.runs.run import Run
from domain.runs.sandbox import Sandbox

SANDBOX_KEY_START = "sk_test_"
_SANDBOX = Actor("system:sandbox")
_PATIENCE_S = 30
logger = logging.getLogger(__name__)


def call_sandbox(services: Services, key: str, request: Request, request_id: str) -> Call:
    """The call is in the log before the agent hears its answer.

    If the store fails, the answer waits until that can be recorded, so that our failure is never taken for the agent's.
    A store that stays down for longer cuts off the attempt's worker too.
    """
    give_up_at, failed = time.monotonic() + _PATIENCE_S, False
    while True:
        try:
            return _call(services, key, request, request_id, failed)
        except Unavailable:
            if time.monotonic() > give_up_at:
                raise
            failed = True
            time.sleep(0.25)


def _call(services: Services, key: str, request: Request, request_id: str, failed: bool) -> Call:
    owner = services.store.token_owner(TokenKind.SANDBOX_KEY, key)
    if owner is None:
        raise Unauthorized("No sandbox has this API key.")
    log_id, sandbox_id = owner
    with services.store.command(log_id, _SANDBOX, request_id) as tx:
        sandbox = existing(tx.load(Sandbox, sandbox_id))
        request = _scrubbed(tx, sandbox, key, request)
        with acting(agent_of(sandbox.attempt_id)):
            call = sandbox.record(refuse(request, Outcome.ERROR)) if failed else _answer(sandbox, request)
        tx.add(sandbox)
        if sandbox.closed_at and sandbox.stage:
            reconsider_attempt(tx, sandbox.attempt_id)
        return call


def _answer(sandbox: Sandbox, request: Request) -> Call:
    try:
        return sandbox.answer(request)
    except Exception:
        logger.exception("Sandbox %s failed on a call.", sandbox.id)
        return sandbox.record(refuse(request, Outcome.ERROR))


def _scrubbed(log: Reader, sandbox: Sandbox, key: str, request: Request) -> Request:
    run = existing(log.find(Run, sandbox.run_id))
    target = target_of(log, log.load_all(Connection, [run.connection])[0])
    scrubber = Scrubber({key, *secret_values(target.config, target.runtime_vars)})
    return replace(
        request,
        path=scrubber.text(request.path),
        params=scrubber.value(request.params),
        idempotency_key=request.idempotency_key and scrubber.text(request.idempotency_key),
    )
