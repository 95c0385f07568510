"""Answering an agent's call to its sandbox."""

import logging
import time

from application.agents.connections import target_of_run
from application.common.access import existing
from application.common.secrets import secrets_of
from application.common.services import Services
from application.ports.store import Reader, TokenKind, Transaction
from application.runs.ending import reconsider_attempt
from domain.agents.connections.secrets import secret_values
from domain.common.actors import Actor, acting, agent_of
from domain.common.errors import Unauthorized, Unavailable
from domain.runs.run import Run
from domain.sandboxes.calls import Call, Request
from domain.sandboxes.sandbox import Miss, Sandbox
from domain.sandboxes.world import HttpCall, ToolCall, World

_SANDBOX = Actor("system:sandbox")
_PATIENCE_S = 30
logger = logging.getLogger(__name__)


def call_sandbox(services: Services, key: str, sent: HttpCall | ToolCall, request_id: str) -> Call:
    """The call is in the log before the agent hears its answer.

    If the store fails, the answer waits until that can be recorded, so that our failure is never taken for the agent's.
    If the store stays down for longer, this raises, and the server tells the worker that the try does not count.
    """
    give_up_at, failed = time.monotonic() + _PATIENCE_S, False
    while True:
        try:
            return _call(services, key, sent, request_id, failed)
        except Unavailable:
            if time.monotonic() > give_up_at:
                raise
            failed = True
            time.sleep(0.25)


def _call(services: Services, key: str, sent: HttpCall | ToolCall, request_id: str, failed: bool) -> Call:
    owner = services.store.token_owner(TokenKind.SANDBOX_KEY, key)
    if owner is None:
        raise Unauthorized("No sandbox has this API key.")
    log_id, sandbox_id = owner
    with services.store.command(log_id, _SANDBOX, request_id) as tx:
        sandbox = existing(tx.load(Sandbox, sandbox_id))
        request = sandbox.world.parse(sent, {key, *_secrets(services, tx, sandbox)})
        with acting(agent_of(sandbox.attempt_id)):
            call = sandbox.answer_with_error(request) if failed else _answer(sandbox, request)
        _save(tx, sandbox)
        return call


def _answer(sandbox: Sandbox, request: Request) -> Call:
    try:
        return sandbox.answer(request)
    except Exception:
        logger.exception("Sandbox %s failed on a call.", sandbox.id)
        return sandbox.answer_with_error(request)


def world_of(services: Services, key: str) -> World | None:
    """None if no sandbox has this key."""
    if (owner := services.store.token_owner(TokenKind.SANDBOX_KEY, key)) is None:
        return None
    with services.store.read(owner[0]) as log:
        return existing(log.load(Sandbox, owner[1], version=1)).world


def record_missed_call(services: Services, key: str, miss: Miss, request_id: str) -> None:
    """The try that the call belongs to will not count. A key that is no sandbox's is ignored."""
    if (owner := services.store.token_owner(TokenKind.SANDBOX_KEY, key)) is None:
        return
    log_id, sandbox_id = owner
    with services.store.command(log_id, _SANDBOX, request_id) as tx:
        sandbox = existing(tx.load(Sandbox, sandbox_id))
        sandbox.note_missed_call(miss)
        _save(tx, sandbox)


def _save(tx: Transaction, sandbox: Sandbox) -> None:
    tx.add(sandbox)
    if sandbox.closed_at and sandbox.stage:
        reconsider_attempt(tx, sandbox.attempt_id)


def _secrets(services: Services, log: Reader, sandbox: Sandbox) -> set[str]:
    target = target_of_run(log, existing(log.find(Run, sandbox.run_id)))
    configured = secret_values(target.config, target.runtime_vars, services.agents.spec_of(target.protocol))
    return configured | secrets_of(log, sandbox.id)
