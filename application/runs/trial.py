"""One try of one attempt: setting it up, talking to the agent, and having it judged."""

import asyncio
from datetime import datetime
from functools import partial

from application.keys import new_token
from application.ports.agents import Agent, Conversation, WarnOfSecrets
from application.ports.store import TokenKind, Transaction
from application.runs.claiming import Claim
from application.runs.ending import finish_attempt
from application.runs.recorder import Recorder
from application.runs.sandboxes import SANDBOX_KEY_START, keep_secrets_of
from domain import clock
from domain.actors import acting, agent_of
from domain.aggregates import new_id
from domain.cases.case import Case
from domain.connections.secrets import secret_values
from domain.connections.validation import settle_seconds
from domain.conversation import Delivery, Reply, SandboxAccess, Session
from domain.runs.attempt import Attempt, AttemptRestarted, AttemptStarted, TurnRecorded, attempt_id
from domain.runs.results import Ending
from domain.runs.sandbox import Sandbox, SandboxOpened
from domain.scenarios.scenario import Scenario
from domain.scenarios.staging import set_stage


class Trial:
    """Its steps run on the recorder's thread, which alone touches the attempt."""

    _attempt: Attempt

    def __init__(self, claim: Claim, case: Case, attempt_no: int, sandbox_url: str) -> None:
        self._claim, self._case, self._attempt_no = claim, case, attempt_no
        assert isinstance(case, Scenario) and case.definition
        self._sandbox_id = new_id()
        self._stage = set_stage(case.definition, now=int(clock.now().timestamp()), seed=self._sandbox_id)
        self._messages = self._stage.messages
        access = SandboxAccess(sandbox_url, new_token(SANDBOX_KEY_START), self._stage.customer_id, self._stage.mandate)
        self._session = Session(new_id(), attempt_id(claim.run.id, case.id, attempt_no), access)

    async def play(self, agent: Agent, recorder: Recorder) -> None:
        await recorder.commit(self._start)
        async with agent.converse(self._session, self._warner(recorder)) as conversation:
            for message in self._messages:
                sent_at = clock.now()
                reply = await conversation.say(message)
                recorder.submit(partial(self._record_turn, conversation, message, sent_at, reply))
                if reply.delivery is not Delivery.ANSWERED:
                    break
            if self._session.sandbox and (settle := settle_seconds(self._claim.target.config)):
                await asyncio.sleep(settle)
            recorder.submit(partial(self._finish, clock.now()))

    def _warner(self, recorder: Recorder) -> WarnOfSecrets | None:
        """The sandbox must hear of a secret before the agent does, or the agent could put it in the log."""
        if self._session.sandbox is None:
            return None
        target = self._claim.target
        known = {self._session.sandbox.api_key, *secret_values(target.config, target.runtime_vars)}

        async def warn(secrets: frozenset[str]) -> None:
            if not secrets <= known:
                known.update(secrets)
                await recorder.commit(lambda tx: keep_secrets_of(tx, self._sandbox_id, secrets))

        return warn

    def _start(self, tx: Transaction) -> None:
        run, session = self._claim.run, self._session
        if interrupted := self._claim.interrupted.get((self._case.id, self._attempt_no)):
            self._attempt = interrupted
            interrupted.emit(AttemptRestarted, session_id=session.session_id, sandbox_id=self._sandbox_id)
        else:
            self._attempt = Attempt.begin(
                session.attempt_id,
                AttemptStarted,
                project_id=run.project_id,
                run_id=run.id,
                case=self._case.ref,
                attempt_no=self._attempt_no,
                session_id=session.session_id,
                sandbox_id=self._sandbox_id,
            )
        tx.add(self._attempt)
        if session.sandbox:
            tx.keep_token(TokenKind.SANDBOX_KEY, session.sandbox.api_key, self._sandbox_id)
            tx.add(
                Sandbox.begin(
                    self._sandbox_id,
                    SandboxOpened,
                    project_id=run.project_id,
                    run_id=run.id,
                    attempt_id=session.attempt_id,
                    stage=self._stage,
                )
            )

    def _record_turn(
        self, conversation: Conversation, message: str, sent_at: datetime, reply: Reply, tx: Transaction
    ) -> None:
        text = conversation.scrub(reply.text)
        with acting(agent_of(self._attempt.id)):
            self._attempt.emit(
                TurnRecorded,
                sent_at=sent_at,
                delivery=reply.delivery,
                status_code=reply.status_code,
                latency_ms=reply.latency_ms,
                retry_count=reply.retry_count,
                scrubbed=text != reply.text,
                message=conversation.scrub(message),
                reply=text,
                problem=reply.problem,
                usage=reply.usage,
            )
        tx.add(self._attempt)

    def _finish(self, ended_at: datetime, tx: Transaction) -> None:
        finish_attempt(tx, self._attempt, self._case, Ending.COMPLETED, ended_at)
