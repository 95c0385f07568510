"""One try of one attempt: talking to the agent, and checking what comes back."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from application.ports.agents import Agent, Conversation
from application.runs.claiming import Claim
from application.runs.minutes import Minutes
from application.runs.recorder import Recorder
from domain import clock
from domain.cases.case import Case
from domain.cases.design import Probe, Turn
from domain.connections.validation import settle_seconds
from domain.conversation import Delivery, Reply
from domain.runs.attempt import ProbeRead, ScreenshotTaken, TurnRecorded
from domain.runs.checking import check_probe, check_turn
from domain.verdicts import CheckResult

_LONG_TEXT = 20_000


async def play(claim: Claim, case: Case, attempt_no: int, agent: Agent, recorder: Recorder, sandbox_url: str) -> None:
    minutes = Minutes(claim, case, attempt_no, recorder, sandbox_url)
    await minutes.open()
    async with agent.converse(minutes.session, minutes.warner()) as conversation:
        await _Trial(claim, case, conversation, minutes).play()
        minutes.close()


class _Trial:
    def __init__(self, claim: Claim, case: Case, conversation: Conversation, minutes: Minutes) -> None:
        self._claim, self._case, self._conversation, self._minutes = claim, case, conversation, minutes
        self._went_wrong = False

    async def play(self) -> None:
        """If the state cannot be read beforehand, the agent is not called: nothing could be made of what it did."""
        probe = self._claim.probes.get(self._case.id)
        before = await self._read(probe, None) if probe else None
        if before and before.delivery is not Delivery.ANSWERED:
            return
        answered = True
        for turn_no, turn in enumerate(self._minutes.turns, 1):
            if not (answered := await self._say(turn_no, turn)):
                break
        if (probe or self._minutes.session.sandbox) and (settle := settle_seconds(self._claim.target.config)):
            await asyncio.sleep(settle)
        if probe and answered:
            await self._read(probe, before)
        if self._went_wrong and (picture := await self._conversation.screenshot()):
            self._minutes.note(ScreenshotTaken, png=picture)

    async def _say(self, turn_no: int, turn: Turn) -> bool:
        sent_at, scrub = clock.now(), self._conversation.scrub
        reply = await self._conversation.say(turn.input)
        check = partial(check_turn, self._case, turn_no, reply.text, reply.latency_ms, scrub)
        self._minutes.note_from_agent(
            TurnRecorded,
            sent_at=sent_at,
            message=scrub(turn.input),
            retry_count=reply.retry_count,
            usage=reply.usage,
            **await self._recorded(reply, check),
        )
        return reply.delivery is Delivery.ANSWERED

    async def _read(self, probe: Probe, before: Reply | None) -> Reply:
        reply, scrub = await self._conversation.probe(probe.request), self._conversation.scrub
        check = partial(check_probe, self._case, before.text, reply.text, scrub) if before else tuple
        self._minutes.note(ProbeRead, after=before is not None, **await self._recorded(reply, check))
        return reply

    async def _recorded(self, reply: Reply, check: Callable[[], Sequence[CheckResult]]) -> dict[str, Any]:
        """Checks read the reply as it came. What is kept of it has no secret."""
        checks: Sequence[CheckResult] = ()
        if reply.delivery is Delivery.ANSWERED:
            slow = len(reply.text) > _LONG_TEXT or reply.text.lstrip().startswith(("{", "["))  # A schema may take long.
            checks = await asyncio.to_thread(check) if slow else check()
        self._went_wrong |= reply.delivery is not Delivery.ANSWERED or not all(each.passed for each in checks)
        text = self._conversation.scrub(reply.text)
        return {
            "delivery": reply.delivery,
            "status_code": reply.status_code,
            "latency_ms": reply.latency_ms,
            "scrubbed": text != reply.text,
            "reply": text,
            "problem": reply.problem,
            "checks": checks,
        }
