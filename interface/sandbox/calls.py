"""Handing an agent's call to the use case, on a thread that other organisations' code cannot hold up."""

import logging
from collections import OrderedDict, defaultdict
from dataclasses import replace
from typing import Any

from anyio import CapacityLimiter
from anyio.to_thread import run_sync

from application.common.services import Services
from application.runs.sandboxes.calls import SandboxAddress, call_sandbox, locate_sandbox, patiently, world_of
from domain.common.errors import Unauthorized
from domain.sandboxes.calls import Call, CallOutcome
from domain.sandboxes.world import HttpCall, ToolCall, World
from domain.sandboxes.worlds import world_named
from interface.monitoring.requests import request_id
from interface.sandbox.arrivals import note_reached_sandbox, note_unrecorded

THREADS = 8
FORWARDED_AT_ONCE = 200
"""For one organisation. These threads only wait, and are kept apart so that they hold up no other call."""
_KNOWN_KEYS = 10_000

logger = logging.getLogger(__name__)


class SandboxCalls:
    """Its state is touched only on the HTTP server's event loop.

    The sandbox has threads of its own, since an API thread may be waiting on the very agent that calls it. Calls to a
    team's world run that team's code, so each organisation has its own threads for those.
    """

    def __init__(self, services: Services) -> None:
        self.services = services
        self._addresses: OrderedDict[str, SandboxAddress] = OrderedDict()
        self._threads: dict[str | None, CapacityLimiter] = defaultdict(lambda: CapacityLimiter(THREADS))
        self._forwarding: dict[str, CapacityLimiter] = defaultdict(lambda: CapacityLimiter(FORWARDED_AT_ONCE))

    async def world(self, key: str) -> World:
        """Raises Unauthorized if no sandbox has this key."""
        address = await self._address(key)
        return await run_sync(patiently, lambda _: world_of(self.services, address), limiter=self._threads[None])

    async def answer(self, key: str, sent: HttpCall | ToolCall) -> tuple[Call, World]:
        """A call whose sandbox cannot be found or reached is refused in the default world's words."""
        note_reached_sandbox()
        try:
            address = await self._address(key)
            threads = self._threads[address.log_id if address.world_ref else None]
            served = await run_sync(call_sandbox, self.services, address, sent, request_id(), limiter=threads)
            if served.forward:
                return await run_sync(served.forward, limiter=self._forwarding[address.log_id]), served.world
            return served.call, served.world
        except Unauthorized as error:
            refusal: dict[str, Any] = {"status": 401, "response": unauthorized(error.detail)}
        except Exception:
            logger.exception("A sandbox call could not be recorded.")
            note_unrecorded()
            refusal = {}
        world = world_named(None)
        return replace(world.refuse(world.parse(sent, set()), CallOutcome.ERROR), **refusal), world

    async def _address(self, key: str) -> SandboxAddress:
        if key not in self._addresses:
            found = await run_sync(patiently, lambda _: locate_sandbox(self.services, key), limiter=self._threads[None])
            self._addresses.setdefault(key, found)
            if len(self._addresses) > _KNOWN_KEYS:
                self._addresses.popitem(last=False)
        return self._addresses[key]


def unauthorized(message: str) -> dict[str, Any]:
    return {"error": {"type": "invalid_request_error", "message": message}}
