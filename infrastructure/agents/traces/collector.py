"""Collecting the spans of one conversation, and waiting for those of each turn."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import msgspec

from application.ports.mailboxes import Mailboxes
from domain.agents.conversation import Delivery, Reply
from domain.agents.traces.settings import TraceSettings
from domain.agents.traces.trace import Trace
from domain.common.aggregates import new_id
from domain.common.errors import Unavailable
from infrastructure.agents.traces.mail import MAX_TRACE_BYTES, Batch, mailbox_of, new_trace_id

_POLL_S, _DRAIN_S = 0.1, 1
_KEEP_S = 24 * 3600
_LATE = (
    "A call of an earlier turn arrived in its trace after that turn was checked. "
    "Make traceQuietMs longer, or have the agent finish its work before it answers."
)


@asynccontextmanager
async def collecting(mailboxes: Mailboxes, settings: TraceSettings, is_checked: bool) -> AsyncIterator["SpanCollector"]:
    """If no check reads the calls, a trace is taken as soon as it has ended, and a late span does no harm."""
    settings = settings if is_checked else replace(settings, quiet_s=0)
    collector, owner = SpanCollector(mailboxes, settings, is_checked), new_id()
    with suppress(Unavailable):  # Then no span arrives, and checks on calls are inconclusive.
        await asyncio.to_thread(mailboxes.open, collector.mailbox, owner, _KEEP_S)
    draining = asyncio.create_task(collector.keep_draining())
    try:
        yield collector
    finally:
        draining.cancel()
        with suppress(Unavailable):
            await asyncio.to_thread(mailboxes.close_all, owner)


class SpanCollector:
    def __init__(self, mailboxes: Mailboxes, settings: TraceSettings, is_checked: bool) -> None:
        self._mailboxes, self._settings, self._is_checked = mailboxes, settings, is_checked
        self._sibling = new_trace_id()
        self.mailbox = mailbox_of(self._sibling)
        self._traces: dict[str, Trace] = {}
        self._bytes: Counter[str] = Counter()
        self._current: Trace | None = None
        self._taking = asyncio.Lock()
        self._last_span_at = 0.0
        self._came_late = self._may_have_lost = False

    def begin_turn(self) -> Trace:
        self._current = trace = Trace(new_trace_id(self._sibling))
        self._traces[trace.id] = trace
        return trace

    async def end_turn(self, trace: Trace, reply: Reply) -> Reply:
        """The reply with the calls and passages of its trace. Its latency was taken before this wait."""
        if reply.delivery is Delivery.ANSWERED:
            gap = None if await self._wait_for(trace) else "spans of its trace were still arriving when the wait ended"
        else:
            await self._take()
            gap = "its turn did not end in a reply"
        self._current = None
        reply = trace.added_to(reply, "Testigo could not read all of its trace" if self._may_have_lost else gap)
        if self._came_late and self._is_checked and reply.delivery is Delivery.ANSWERED:
            return replace(reply, delivery=Delivery.ERROR, problem=_LATE)
        return reply

    async def keep_draining(self) -> None:
        """So that the store holds no more than a moment's spans, however long the agent takes."""
        while True:
            await asyncio.sleep(_DRAIN_S)
            await self._take()

    async def _wait_for(self, trace: Trace) -> bool:
        """Waits until the trace has ended and then stayed quiet, since a call may follow in another batch.

        False if it had ended but did not stay quiet.
        """
        clock, quiet_s = asyncio.get_running_loop().time, self._settings.quiet_s
        answered_at = clock()
        deadline = answered_at + self._settings.wait_s
        while True:
            asked_at = clock()
            await self._take()
            if trace.is_over_limit or (asked_at >= deadline and not trace.has_ended):
                return True
            quiet_at = max(answered_at, self._last_span_at) + quiet_s
            if trace.has_ended and asked_at >= quiet_at:
                return True
            if asked_at >= deadline + quiet_s + _DRAIN_S:
                return False
            await asyncio.sleep(min(quiet_at - clock(), _DRAIN_S) if trace.has_ended else _POLL_S)

    async def _take(self) -> None:
        async with self._taking:
            try:
                messages = await asyncio.to_thread(self._mailboxes.take, self.mailbox, 1 << 30)
            except Unavailable:
                self._may_have_lost = True
                return
            for message in messages:
                self._add(msgspec.json.decode(message, type=Batch))

    def _add(self, batch: Batch) -> None:
        if not (trace := self._traces.get(batch.trace_id)):
            return
        is_too_large = batch.is_over_limit or self._bytes[trace.id] > MAX_TRACE_BYTES
        new = [] if is_too_large else trace.add(batch.spans)
        self._bytes[trace.id] += sum(len(msgspec.json.encode(span)) for span in new)
        trace.is_over_limit |= is_too_large or self._bytes[trace.id] > MAX_TRACE_BYTES
        if trace is not self._current:
            self._came_late |= is_too_large or any(span.call or span.is_unreadable for span in new)
        elif new:
            self._last_span_at = asyncio.get_running_loop().time()
