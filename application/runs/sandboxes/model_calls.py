"""Making a bare model's tool calls for it. They go from the worker straight to the use case, so no route is needed."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import Executor

import msgspec

from application.common.services import Services
from application.runs.sandboxes.calls import SandboxAddress, call_sandbox, locate_sandbox, patiently
from domain.agents.conversation import FunctionCall
from domain.common.aggregates import new_id
from domain.sandboxes.calls import CallOutcome
from domain.sandboxes.world import ToolCall, json_arguments

_FINAL = (CallOutcome.LATE, CallOutcome.OVER_LIMIT)

logger = logging.getLogger(__name__)


class ModelCalls:
    """The calls of one try."""

    def __init__(self, services: Services, threads: Executor, sandbox_key: str) -> None:
        self._services, self._threads, self._key = services, threads, sandbox_key
        self._address: SandboxAddress | None = None
        self._latest: asyncio.Future[list[str]] | None = None

    async def run(self, calls: Sequence[FunctionCall]) -> list[str]:
        """Each call's answer, as JSON. They are all made, in order, even if the turn runs out of time meanwhile."""
        self._latest = asyncio.get_running_loop().run_in_executor(self._threads, self._run, calls)
        return await asyncio.shield(self._latest)

    async def are_all_recorded(self) -> bool:
        """Waits for the calls that are under way. A failure ends the conversation, so only the latest can have one."""
        try:
            if self._latest:
                await self._latest
        except Exception:
            logger.exception("A model's tool call could not be recorded.")
            return False
        return True

    def _run(self, calls: Sequence[FunctionCall]) -> list[str]:
        self._address = self._address or patiently(lambda _: locate_sandbox(self._services, self._key))
        answers: list[str] = []
        for asked in calls:
            sent = ToolCall(asked.name, json_arguments(asked.arguments.encode()))
            served = call_sandbox(self._services, self._address, sent, new_id())
            call = served.forward() if served.forward else served.call
            answer = served.world.result_of(call) if call.status < 400 else {**call.response, "status": call.status}
            answers.append(msgspec.json.encode(answer).decode())
            if call.outcome in _FINAL:
                return answers + answers[-1:] * (len(calls) - len(answers))
        return answers
