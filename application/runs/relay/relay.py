"""The worker's side: an agent whose turns a client fetches from a server."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import msgspec

from application.ports.client_agents import ClientAnswer, ClientTurn
from application.ports.mailboxes import Mailboxes
from application.runs.relay.messages import (
    AnswerKind,
    ClientRequest,
    ConversationEnd,
    Receipt,
    RelayedAnswer,
    RelayedTurn,
    RequestResult,
    ToClient,
    ToWorker,
    mailbox_names,
)
from application.runs.relay.serving import MAX_BATCH, pause_after
from domain.agents.connections.usage import MAX_EUR, MAX_TOKENS
from domain.agents.conversation import Delivery, Reply
from domain.common.aggregates import new_id
from domain.common.errors import Unavailable
from domain.runs.run import Run

GONE_AFTER_S = 30.0
"""A client that has been silent for this long is taken to be gone. It is enough for a server to restart."""
LOST_AFTER_S = 3.0
"""A fetch that begins this long after a turn was posted is sure to find it, unless an earlier one took it."""
ALLOWANCE_MS = 60_000
"""The client keeps the agent's deadline. The worker waits this much longer, for the way there and back."""

_GONE = "The `testigo run` command that runs this agent stopped fetching its turns"
_LOST = "The turn was lost on its way to the `testigo run` command that runs this agent"


@asynccontextmanager
async def open_relay(mailboxes: Mailboxes, log_id: str, run: Run) -> AsyncIterator["Relay | None"]:
    """A local run's agent was in the process that started it, so nothing can be relayed to it."""
    if run.local:
        yield None
        return
    names = mailbox_names(run.id, run.generation)

    def open_mailboxes() -> None:
        for name in mailbox_names(run.id, run.generation - 1):
            mailboxes.close(name)
        for name in names:
            mailboxes.open(name, run.id, run.time_limit_s)

    def close_mailboxes() -> None:
        with suppress(Unavailable):  # They expire.
            for name in names:
                mailboxes.close(name)

    relay = Relay(mailboxes, *names)
    try:
        await asyncio.to_thread(open_mailboxes)
        async with asyncio.TaskGroup() as tasks:
            carrying = tasks.create_task(relay.carry())
            yield relay
            carrying.cancel()
    finally:
        await asyncio.to_thread(close_mailboxes)


class Relay:
    def __init__(self, mailboxes: Mailboxes, to_client: str, to_worker: str) -> None:
        self._mailboxes, self._to_client, self._to_worker = mailboxes, to_client, to_worker
        self._outgoing: list[ToClient] = []
        self._has_outgoing = asyncio.Event()
        self._answers: dict[str, asyncio.Queue[RelayedAnswer]] = {}
        self._unconfirmed: dict[str, tuple[str, float]] = {}
        """For each message that has no receipt yet: its turn, and when it was posted."""
        self._heard_at = self._fetched_at = time.monotonic()
        self._is_gone = False

    async def answer(self, turn: ClientTurn) -> ClientAnswer:
        if self._is_gone:
            return ClientAnswer(problem=_GONE)
        id, began = new_id(), time.monotonic()
        answers = self._answers[id] = asyncio.Queue()
        self._send(RelayedTurn(id, turn.conversation_id, dict(turn.body), turn.timeout_ms, turn.is_last))
        steps, in_tools_s = 0, 0.0
        try:
            while (answer := await answers.get()).kind is AnswerKind.REQUEST:
                if answer.step == steps:
                    outputs, took_s = await _carry_out(msgspec.json.decode(answer.text, type=ClientRequest), turn)
                    self._send(RequestResult(new_id(), id, outputs))
                    steps, in_tools_s = steps + 1, in_tools_s + took_s
            latency_ms = min(answer.latency_ms + in_tools_s * 1000, (time.monotonic() - began) * 1000)
            return replace(_read(answer, turn), latency_ms=round(latency_ms))
        except msgspec.DecodeError:
            return ClientAnswer(problem="The client sent something that this server cannot read. Upgrade both")
        finally:
            del self._answers[id]

    async def close(self, conversation_id: str) -> None:
        if not self._is_gone:
            self._send(ConversationEnd(conversation_id))

    async def carry(self) -> None:
        """Moves messages until it is canceled or the client is gone. If the database fails, so does the job."""
        busy_at = time.monotonic()
        while True:
            self._has_outgoing.clear()
            outgoing, self._outgoing, began = self._outgoing, [], time.monotonic()
            incoming = await asyncio.to_thread(self._exchange, outgoing)
            for sent in outgoing:
                if not isinstance(sent, ConversationEnd):
                    turn_id = sent.turn_id if isinstance(sent, RequestResult) else sent.id
                    self._unconfirmed[sent.id] = turn_id, time.monotonic()
            self._receive(incoming)
            if not incoming and began - self._heard_at > GONE_AFTER_S:
                break
            if outgoing or any(isinstance(each, RelayedAnswer) for each in incoming):
                busy_at = began
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_outgoing.wait(), pause_after(began - busy_at))
        self._is_gone = True
        await asyncio.to_thread(self._mailboxes.close, self._to_client)  # No turn may reach the agent after its try.
        for id in self._answers:
            self._fail(id, _GONE)

    def _send(self, message: ToClient) -> None:
        self._outgoing.append(message)
        self._has_outgoing.set()

    def _exchange(self, outgoing: list[ToClient]) -> list[ToWorker]:
        if outgoing and not self._mailboxes.post(self._to_client, [msgspec.json.encode(each) for each in outgoing]):
            raise Unavailable("The run's mailbox is gone, because the run has ended or the database has crashed.")
        return [msgspec.json.decode(each, type=ToWorker) for each in self._mailboxes.take(self._to_worker, MAX_BATCH)]

    def _receive(self, incoming: list[ToWorker]) -> None:
        if not incoming:
            return
        self._heard_at = time.monotonic()
        receipts = [each for each in incoming if isinstance(each, Receipt)]
        for answer in incoming:
            if isinstance(answer, RelayedAnswer) and answer.turn_id in self._answers:
                self._answers[answer.turn_id].put_nowait(answer)
        if receipts:
            self._notice_losses({id for receipt in receipts for id in receipt.ids})

    def _notice_losses(self, received: set[str]) -> None:
        """A receipt lists what the fetch before it got. So what that fetch must have found, and is missing, is lost."""
        for id, (turn_id, posted_at) in list(self._unconfirmed.items()):
            if id in received:
                del self._unconfirmed[id]
            elif self._fetched_at - posted_at > LOST_AFTER_S:
                del self._unconfirmed[id]
                self._fail(turn_id, _LOST)
        self._fetched_at = time.monotonic()

    def _fail(self, turn_id: str, problem: str) -> None:
        if turn_id in self._answers:
            self._answers[turn_id].put_nowait(RelayedAnswer(turn_id, AnswerKind.FAILURE, problem=problem))


async def _carry_out(request: ClientRequest, turn: ClientTurn) -> tuple[list[str], float]:
    """The outputs of the request's calls, and the seconds that they took."""
    if request.secrets and turn.warn:
        await turn.warn(frozenset(request.secrets))
    if not (request.calls and turn.run_calls):
        return [], 0.0
    began = time.monotonic()
    return await turn.run_calls(request.calls), time.monotonic() - began


def _read(answer: RelayedAnswer, turn: ClientTurn) -> ClientAnswer:
    match answer.kind:
        case AnswerKind.ANSWER:
            return ClientAnswer(answer.text)
        case AnswerKind.REPLY:
            reply = msgspec.json.decode(answer.text, type=Reply)
            if not _has_possible_figures(reply):
                return ClientAnswer(problem="The client sent a reply whose figures are out of range")
            return ClientAnswer(reply=reply)
        case AnswerKind.TIMEOUT:
            problem = f"The agent gave no complete answer within {turn.timeout_ms:,} ms"
            return ClientAnswer(reply=Reply(Delivery.TIMEOUT, 0, problem=problem))
    return ClientAnswer(answer.text, answer.problem or "The agent failed")


def _has_possible_figures(reply: Reply) -> bool:
    counts, costs = [reply.status_code, reply.retry_count], []
    if usage := reply.usage:
        counts += usage.input_tokens, usage.output_tokens
        costs = [each for each in (usage.known_eur, usage.estimated_eur) if each is not None]
    in_range = all(0 <= each <= MAX_TOKENS for each in counts if each is not None)
    return in_range and all(each.is_finite() and 0 <= each <= MAX_EUR for each in costs)
