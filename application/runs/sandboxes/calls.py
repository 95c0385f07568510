"""Answering an agent's call to its sandbox."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from application.agents.connections import target_of_run
from application.cases.upstreams import Requests, forward, revealed, to_forward, tokens_in
from application.cases.world_versions import runnable, with_world
from application.common.access import existing
from application.common.secrets import secrets_of
from application.common.services import Services
from application.ports.agents import Target
from application.ports.store import Reader, TokenKind, Transaction
from application.ports.upstreams import ForwardedCall
from application.runs.ending import reconsider_attempt
from domain.agents.connections.secrets import secret_values
from domain.common import clock
from domain.common.actors import Actor, acting, agent_of
from domain.common.aggregates import Ref
from domain.common.errors import Unauthorized, Unavailable
from domain.runs.run import Run
from domain.sandboxes.calls import Call, CallOutcome, Request
from domain.sandboxes.custom.world import CustomWorld
from domain.sandboxes.sandbox import Miss, Sandbox
from domain.sandboxes.world import HttpCall, ToolCall, World
from domain.sandboxes.worlds import world_named

_SANDBOX = Actor("system:sandbox")
_PATIENCE_S = 30
T = TypeVar("T")
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class SandboxAddress:
    """What never changes about the sandbox that a key opens."""

    key: str = field(repr=False)
    log_id: str
    sandbox_id: str
    world_name: str | None
    world_ref: Ref | None
    serving: threading.Lock = field(default_factory=threading.Lock)
    """Held while this process runs a tool's code there."""


@dataclass(frozen=True)
class Served:
    call: Call
    world: World
    forward: Callable[[], Call] | None = None
    """For a FORWARDED call. Call it once: it waits for the team's server, and records and gives the real answer."""


def locate_sandbox(services: Services, key: str) -> SandboxAddress:
    """Raises Unauthorized if no sandbox has this key."""
    if (owner := services.store.token_owner(TokenKind.SANDBOX_KEY, key)) is None:
        raise Unauthorized("No sandbox has this API key.")
    with services.store.read(owner[0]) as log:
        sandbox = existing(log.load(Sandbox, owner[1], version=1))
    return SandboxAddress(key, *owner, sandbox.stage.world if sandbox.stage else None, sandbox.world_ref)


def world_of(services: Services, address: SandboxAddress) -> World:
    if address.world_ref is None or address.world_name is None:
        return world_named(address.world_name)
    with services.store.read(address.log_id) as log:
        return with_world(log, existing(log.load(Sandbox, address.sandbox_id, version=1))).world


def patiently(work: Callable[[bool], T]) -> T:
    """If the store fails, this waits for it, so that our failure is never taken for the agent's.

    `work` is told whether it has failed before. If the store stays down for longer, this raises.
    """
    give_up_at, failed = time.monotonic() + _PATIENCE_S, False
    while True:
        try:
            return work(failed)
        except Unavailable:
            if time.monotonic() > give_up_at:
                raise
            failed = True
            time.sleep(0.25)


def call_sandbox(services: Services, address: SandboxAddress, sent: HttpCall | ToolCall, request_id: str) -> Served:
    """The call is in the log before the agent hears its answer. If this raises, the try does not count."""
    serve = _serve_outside_lock if address.world_ref else _serve_under_lock
    return patiently(partial(serve, services, address, sent, request_id))


def _serve_under_lock(
    services: Services, address: SandboxAddress, sent: HttpCall | ToolCall, request_id: str, failed: bool
) -> Served:
    with services.store.command(address.log_id, _SANDBOX, request_id) as tx:
        sandbox = with_world(tx, existing(tx.load(Sandbox, address.sandbox_id)))
        target = target_of_run(tx, existing(tx.find(Run, sandbox.run_id)))
        request = sandbox.world.parse(sent, _secrets(services, tx, address, target, _upstreams(tx, sandbox)))
        call = sandbox.world.refuse(request, CallOutcome.ERROR) if failed else _answer(sandbox, request)
        return Served(_record(tx, sandbox, call), sandbox.world)


def _serve_outside_lock(
    services: Services, address: SandboxAddress, sent: HttpCall | ToolCall, request_id: str, failed: bool
) -> Served:
    """A tool's code may be slow, so it runs before the log is locked. If another process has recorded a call in the
    meantime, it runs again on the new state, and so parallel calls lose no change. Nothing is forwarded in here."""
    if failed:
        return _serve_under_lock(services, address, sent, request_id, failed)
    with address.serving:
        while True:
            with services.store.read(address.log_id) as log:
                sandbox = with_world(log, existing(log.load(Sandbox, address.sandbox_id)))
                target = target_of_run(log, existing(log.find(Run, sandbox.run_id)))
                secrets = _secrets(services, log, address, target, upstreams := _upstreams(log, sandbox))
            if sandbox.closed_at:  # No code runs now, and only under the lock is an erasure sure to be seen.
                return _serve_under_lock(services, address, sent, request_id, failed)
            if isinstance(world := sandbox.world, CustomWorld):
                sandbox.use(runnable(services, address.log_id, world, own_thread=True).forwarding())
            with acting(_SANDBOX, clock.now()):
                call = _answer(sandbox, world.parse(sent, secrets))
            with services.store.command(address.log_id, _SANDBOX, request_id) as tx:
                if tx.version_of(sandbox.id) == sandbox.version:
                    index, call = len(sandbox.recorded), _record(tx, sandbox, call)
                    break
    if call.outcome is not CallOutcome.FORWARDED or not isinstance(world, CustomWorld):
        return Served(call, world)
    forwarded = to_forward(world.definition, upstreams, call, target.allow_private, sandbox.attempt_id, secrets)
    return Served(call, world, partial(_forward, services, address, index, call, forwarded, request_id))


def _forward(
    services: Services, address: SandboxAddress, index: int, call: Call, forwarded: ForwardedCall, request_id: str
) -> Call:
    """The log has the call already, so not even a crash can hide it. Only recording its answer is ever tried again."""
    answered = forward(services, call, forwarded)

    def record(_: bool) -> None:
        with services.store.command(address.log_id, _SANDBOX, request_id) as tx:
            sandbox = existing(tx.load(Sandbox, address.sandbox_id))
            sandbox.record_answer(index, answered)
            _save(tx, sandbox)

    patiently(record)
    return answered


def _answer(sandbox: Sandbox, request: Request) -> Call:
    try:
        return sandbox.serve(request)
    except Exception:
        logger.exception("Sandbox %s failed on a call.", sandbox.id)
        return sandbox.world.refuse(request, CallOutcome.ERROR)


def _record(tx: Transaction, sandbox: Sandbox, call: Call) -> Call:
    with acting(agent_of(sandbox.attempt_id)):
        call = sandbox.record(call)
    _save(tx, sandbox)
    return call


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


def _upstreams(log: Reader, sandbox: Sandbox) -> Requests:
    return revealed(log, sandbox.world.definition) if isinstance(sandbox.world, CustomWorld) else {}


def _secrets(services: Services, log: Reader, address: SandboxAddress, target: Target, upstreams: Requests) -> set[str]:
    configured = secret_values(target.config, target.runtime_vars, services.agents.spec_of(target.protocol))
    return {address.key, *configured, *secrets_of(log, address.sandbox_id), *tokens_in(upstreams)}
