"""Answering the turns of a run on a server with an agent on this machine."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import msgspec

from application.ports.client_agents import ClientAgent, ClientAnswer, ClientTurn
from application.runs.relay.messages import AnswerKind, ClientRequest, RelayedAnswer
from domain.agents.conversation import SANDBOX_MCP_PATH, FunctionCall
from domain.common.json_values import well_formed
from interface.client.relay_routes import RelayRoutes
from interface.views.turns import WaitingTurn

T = TypeVar("T")

_IDLE_S = 0.1
"""A busy server does not wait for a turn, and must not be asked again at once."""
_BATCH_BYTES, _BATCH_ANSWERS = 8 << 20, 500
_PROBLEM_CHARS = 5000
_CLOSE_S = 10


class TurnRelay:
    def __init__(self, routes: RelayRoutes, agent: AbstractAsyncContextManager[ClientAgent], keeps_time: bool) -> None:
        """`keeps_time` says that the agent keeps each turn's deadline itself."""
        self.failure: BaseException | None = None
        self._routes, self._opening, self._keeps_time = routes, agent, keeps_time
        self._answers: asyncio.Queue[bytes] = asyncio.Queue()
        self._results: dict[str, asyncio.Queue[list[str]]] = {}
        self._steps: dict[str, int] = {}
        self._turns: dict[str, asyncio.Task[None]] = {}
        """The latest turn of each open conversation."""
        self._closing: set[asyncio.Task[None]] = set()
        self._sandbox_urls: dict[str, asyncio.Future[str | None]] = {}

    @contextmanager
    def running(self) -> Iterator[None]:
        """Relays on a thread of its own. Leaving abandons the turns that are under way."""
        stopping, runner = asyncio.Event(), asyncio.Runner()
        loop = runner.get_loop()

        def work() -> None:
            try:
                with runner:
                    runner.run(self._relay(stopping))
            except Exception as error:
                self.failure = error.exceptions[0] if isinstance(error, ExceptionGroup) else error

        thread = threading.Thread(target=work, name="relay", daemon=True)
        thread.start()
        try:
            yield
        finally:
            with suppress(RuntimeError):  # It has failed, and its loop is closed.
                loop.call_soon_threadsafe(stopping.set)
            thread.join()

    async def _relay(self, stopping: asyncio.Event) -> None:
        async with self._opening as agent, asyncio.TaskGroup() as tasks:
            fetching, posting = tasks.create_task(self._fetch(agent, tasks)), tasks.create_task(self._post())
            await stopping.wait()
            fetching.cancel()
            posting.cancel()
            for id in list(self._turns):
                self._end(agent, tasks, id)

    async def _fetch(self, agent: ClientAgent, tasks: asyncio.TaskGroup) -> None:
        received: list[str] = []
        while True:
            began = time.monotonic()
            fetched = await _in_background(partial(self._routes.fetch, received))
            if fetched.run_ended:
                return
            received = [turn.id for turn in fetched.turns] + [result.id for result in fetched.results]
            # A conversation's end comes before the next one's first turn, unless it has a turn here that was given up.
            for id in fetched.ended_conversations:
                self._end(agent, tasks, id)
            for turn in fetched.turns:
                if turn.conversation_id not in fetched.ended_conversations:
                    earlier = () if turn.conversation_id in self._turns else tuple(self._closing)
                    self._turns[turn.conversation_id] = tasks.create_task(self._answer(agent, turn, earlier))
            for result in fetched.results:
                if result.turn_id in self._results:
                    self._results[result.turn_id].put_nowait(result.outputs)
            if not (received or fetched.ended_conversations):
                await asyncio.sleep(began + _IDLE_S - time.monotonic())

    async def _post(self) -> None:
        """Whatever has queued up during one request goes into the next."""
        held: bytes | None = None
        while True:
            batch, held = [held or await self._answers.get()], None
            size = len(batch[0])
            while not self._answers.empty() and len(batch) < _BATCH_ANSWERS:
                answer = self._answers.get_nowait()
                if (size := size + len(answer)) > _BATCH_BYTES:
                    held = answer
                    break
                batch.append(answer)
            await _in_background(partial(self._routes.post, batch))

    def _end(self, agent: ClientAgent, tasks: asyncio.TaskGroup, conversation_id: str) -> None:
        async def close(turn: asyncio.Task[None]) -> None:
            await asyncio.wait([turn])
            with suppress(TimeoutError):
                await asyncio.wait_for(agent.close(conversation_id), _CLOSE_S)

        if turn := self._turns.pop(conversation_id, None):
            turn.cancel()
            self._closing.add(closing := tasks.create_task(close(turn)))
            closing.add_done_callback(self._closing.discard)

    async def _answer(self, agent: ClientAgent, turn: WaitingTurn, earlier: Sequence[asyncio.Task[None]]) -> None:
        """A conversation waits for the `earlier` ones to close, as it would in a local run."""
        if earlier:
            await asyncio.wait(earlier)
        if (body := await self._with_sandbox_from_here(turn.body)) is None:
            problem = (
                f"The sandbox at {turn.body['sandbox']['url']} cannot be reached from the machine that runs the agent. "
                "Check the server's TESTIGO_PUBLIC_URL"
            )
            self._send(RelayedAnswer(turn.id, AnswerKind.FAILURE, problem=problem))
            return

        async def warn(secrets: frozenset[str]) -> None:
            await self._request(turn.id, ClientRequest(secrets=tuple(secrets)))

        async def run_calls(calls: Sequence[FunctionCall]) -> list[str]:
            return await self._request(turn.id, ClientRequest(calls=tuple(calls)))

        self._results[turn.id], self._steps[turn.id], began = asyncio.Queue(), 0, time.perf_counter()
        try:
            async with asyncio.timeout(None if self._keeps_time else turn.timeout_ms / 1000):
                asked = ClientTurn(turn.conversation_id, body, turn.timeout_ms, warn, run_calls, turn.is_last)
                answer = await agent.answer(asked)
        except TimeoutError:
            self._send(RelayedAnswer(turn.id, AnswerKind.TIMEOUT, latency_ms=turn.timeout_ms))
        else:
            self._send(_relayed(turn.id, answer, round((time.perf_counter() - began) * 1000)))
        finally:
            del self._results[turn.id], self._steps[turn.id]

    async def _request(self, turn_id: str, request: ClientRequest) -> list[str]:
        text, step = msgspec.json.encode(request).decode(), self._steps[turn_id]
        self._steps[turn_id] += 1
        self._send(RelayedAnswer(turn_id, AnswerKind.REQUEST, text, step=step))
        return await self._results[turn_id].get()

    async def _with_sandbox_from_here(self, body: Mapping[str, Any]) -> Mapping[str, Any] | None:
        if not (sandbox := body.get("sandbox")):
            return body
        if (named := sandbox["url"]) not in self._sandbox_urls:
            self._sandbox_urls[named] = _in_background(partial(self._routes.sandbox_url, named))
        if (url := await asyncio.shield(self._sandbox_urls[named])) is None:
            return None
        return {**body, "sandbox": {**sandbox, "url": url, "mcp_url": url + SANDBOX_MCP_PATH}}

    def _send(self, answer: RelayedAnswer) -> None:
        encoded = msgspec.json.encode(msgspec.structs.asdict(answer))
        if len(encoded) > _BATCH_BYTES:
            problem = "The agent's answer is too large to send to the server"
            self._send(RelayedAnswer(answer.turn_id, AnswerKind.FAILURE, "", problem, answer.latency_ms))
        else:
            self._answers.put_nowait(encoded)


def _relayed(turn_id: str, answer: ClientAnswer, took_ms: int) -> RelayedAnswer:
    latency_ms = took_ms if answer.latency_ms is None else answer.latency_ms
    if answer.reply:
        return RelayedAnswer(turn_id, AnswerKind.REPLY, msgspec.json.encode(answer.reply).decode(), None, latency_ms)
    if answer.problem is None:
        return RelayedAnswer(turn_id, AnswerKind.ANSWER, well_formed(answer.text), None, latency_ms)
    problem = well_formed(answer.problem)[:_PROBLEM_CHARS]
    return RelayedAnswer(turn_id, AnswerKind.FAILURE, well_formed(answer.text), problem, latency_ms)


def _in_background(call: Callable[[], T]) -> asyncio.Future[T]:
    """Unlike `asyncio.to_thread`, this keeps nobody waiting at the end for a request that is being retried."""
    done: Future[T] = Future()
    done.set_running_or_notify_cancel()

    def work() -> None:
        try:
            done.set_result(call())
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=work, name="relay request", daemon=True).start()
    return asyncio.wrap_future(done)
