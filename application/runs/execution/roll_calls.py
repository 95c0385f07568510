"""Making sure that every call of a try has reached the log, by asking the servers before and after it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress

from application.ports.sandbox_servers import RollCallResult, SandboxServers, key_digest
from domain.runs.attempt import Interruption

_RECENT_S = 0.5
_ASK_AGAIN_S = 0.02
_LOOK_FOR_SERVERS_S = 0.5
_SLOW_CALL_S = 1.0
_LATE_CALLS_S = 60

logger = logging.getLogger(__name__)


class RollCalls:
    """The roll calls of one run. Tries that need one at the same time share it."""

    def __init__(self, servers: SandboxServers, sandbox_url: str, stopping: asyncio.Event) -> None:
        self._servers, self._sandbox_url, self._stopping = servers, sandbox_url, stopping
        self._turn = asyncio.Lock()
        self._begun = self._answered = 0
        self._latest: RollCallResult | None = None
        self._latest_at = 0.0
        self._has_warned = False
        self._used_keys: set[str] = set()

    async def before_try(self) -> RollCallResult | None:
        """Waits until the servers are there. Gives None if the worker is told to stop first.

        A recent answer will do, because a server that has failed since then is noticed after the try.
        """
        found = self._latest if time.monotonic() - self._latest_at < _RECENT_S else None
        while not self._stopping.is_set():
            if found := found or await self._ask():
                return found
            if not self._has_warned:
                self._has_warned = True
                logger.warning(
                    "A run is waiting for a server. Start one with TESTIGO_PUBLIC_URL=%s.", self._sandbox_url
                )
            await asyncio.sleep(_LOOK_FOR_SERVERS_S)
        return None

    async def before_turn(self, sandbox_key: str) -> None:
        """Waits for the calls in flight, which belong to the turn before. A lost server is noticed after the try."""
        await self._wait_for_calls(await self._ask(), {key_digest(sandbox_key)})

    async def after_try(
        self, before: RollCallResult, sandbox_key: str, was_called: Callable[[], Awaitable[bool]]
    ) -> Interruption | None:
        """Waits for the try's calls in flight. Gives the reason why the try does not count, if there is one."""
        digest = key_digest(sandbox_key)
        self._used_keys.add(digest)
        first = await self._ask()
        last = await self._wait_for_calls(first, {digest})
        if first is None or last is None or last.periods != before.periods:
            return Interruption.SERVER_UNAVAILABLE
        if any(call.key_digest == digest and call.waited_s > _SLOW_CALL_S for call in first.calls):
            return Interruption.CALL_MISSED  # The agent gave up on a slow call, and answered without it.
        if last.some_are_gone and not await was_called() and not await self._servers.is_reachable():
            return Interruption.SERVER_UNAVAILABLE  # The server that is gone may be the only one that agents can reach.
        return None

    async def before_run_ends(self) -> None:
        """Waits for late calls that are in flight, since one may yet overturn a pass."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LATE_CALLS_S):
                await self._wait_for_calls(await self._ask(), self._used_keys)

    async def _wait_for_calls(
        self, found: RollCallResult | None, key_digests: Collection[str]
    ) -> RollCallResult | None:
        """Calls that arrive meanwhile are not waited for, or an agent that never stops calling would hold the run."""
        awaited = {call.id for call in found.calls if call.key_digest in key_digests} if found else set()
        while found and any(call.id in awaited for call in found.calls):
            await asyncio.sleep(_ASK_AGAIN_S)
            found = await self._ask()
        return found

    async def _ask(self) -> RollCallResult | None:
        """The answer to a roll call that begins after this moment."""
        begun_earlier = self._begun
        async with self._turn:
            if self._answered <= begun_earlier:
                self._begun += 1
                self._latest = await self._servers.roll_call()
                self._answered, self._latest_at = self._begun, time.monotonic()
            return self._latest
