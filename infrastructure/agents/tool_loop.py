"""A bare model as the agent: it is sent the sandbox's tools, and its calls are made for it until it answers in text."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from domain.agents.connections.requests import RequestTemplate
from domain.agents.connections.templates import Variables
from domain.agents.connections.usage import added
from domain.agents.conversation import Delivery, SandboxAccess
from domain.common.wording import counted
from infrastructure.agents.answers import MAX_REPLY_BYTES, too_large
from infrastructure.agents.client import HttpClient
from infrastructure.agents.completions import Completion
from infrastructure.agents.conversations import AGENT, Turn
from infrastructure.agents.credentials import Credentials
from infrastructure.agents.failures import Failure
from infrastructure.agents.preset_channel import PresetChannel
from infrastructure.agents.protocols.http import HttpMessages

Message = dict[str, Any]


class ToolLoopChannel(PresetChannel):
    def __init__(
        self, messages: HttpMessages, placed: Collection[str], caller: HttpClient, credentials: Credentials
    ) -> None:
        """`placed` has the variables that the connection's own templates use, which are not sent a second time."""
        super().__init__(messages, caller, credentials)
        self._placed = placed
        self._history: list[Message] = []

    async def exchange(self, turn: Turn) -> str:
        """The reply is all that the model said in the turn, since its user would see text beside a call too."""
        if turn.sandbox is None or turn.sandbox.run_calls is None:
            return await super().exchange(turn)
        steps: list[Message] = []
        texts: list[str] = []
        request = self._request(turn.sandbox, steps)
        for _ in range(self._messages.max_steps):
            completion = Completion(follows_calls=bool(steps))
            texts.append(text := await self._step(turn, request, completion))
            if not (calls := completion.calls):
                asked = {"role": "user", "content": turn.variables["input"]}
                self._history += asked, *steps, {"role": "assistant", "content": text}
                return _joined(texts)
            await self._caller.announce_secrets()
            steps += completion.messages(text, await turn.sandbox.run_calls(calls))
        limit = counted(self._messages.max_steps, "step")
        raise Failure(Delivery.ERROR, f"The model was still calling tools after {limit}, which is its maxSteps")

    async def _step(self, turn: Turn, request: RequestTemplate, completion: Completion) -> str:
        """Each request has its own retries. What it used is added to the turn's, even if it fails."""
        step = Turn({**turn.variables, "history": self._history}, turn.deadline)
        is_first = turn.status_code is None
        try:
            return await self._ask(step, request, completion)
        finally:
            turn.started = step.started if is_first else turn.started
            turn.status_code, turn.usage = step.status_code, added(turn.usage, step.usage)
            turn.retry_count += step.retry_count

    def _request(self, sandbox: SandboxAccess, steps: list[Message]) -> RequestTemplate:
        """Its body has whatever `steps` holds at the time that it is filled in."""
        template = self._messages.request.body
        assert template
        told = {
            "mandate": sandbox.mandate,
            "customer_id": sandbox.customer_id and f"The id of the customer in this chat is {sandbox.customer_id}.",
        }
        briefing = [text for name, text in told.items() if text and name not in self._placed]

        def body(variables: Variables) -> dict[str, Any]:
            filled = template(variables)
            tools = {"tools": sandbox.tools} if sandbox.tools else {}
            return {**tools, **filled, "messages": [*_briefed(filled["messages"], briefing), *steps]}

        return replace(self._messages.request, body=body)


def _briefed(messages: list[Any], briefing: list[str]) -> list[Any]:
    """Many models take only one system message, so the briefing joins the connection's own."""
    if not briefing:
        return messages
    match messages:
        case [{"role": "system" | "developer", "content": str(prompt)} as first, *rest]:
            return [{**first, "content": "\n\n".join((prompt, *briefing))}, *rest]
    return [{"role": "system", "content": "\n\n".join(briefing)}, *messages]


def _joined(texts: list[str]) -> str:
    reply = "\n\n".join(text for text in texts if text.strip())
    if len(reply.encode()) > MAX_REPLY_BYTES:
        raise too_large(AGENT)
    return reply
