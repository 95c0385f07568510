"""One try of a scenario, played on the domain alone and judged as the service judges it."""

from datetime import UTC, datetime

from domain.agents.conversation import Delivery
from domain.cases.scenario import Scenario, ScenarioCreated
from domain.common.actors import Actor, acting
from domain.runs.attempt import Try, TurnRecorded
from domain.runs.judging import judge
from domain.runs.results import Ending
from domain.sandboxes.billing.staging import set_stage
from domain.sandboxes.sandbox import Sandbox, SandboxOpened

NOW = 1_790_000_000


class JudgedTry:
    def __init__(self, definition, now=NOW):
        self.stage = set_stage(definition, now=now, seed="play")
        self._time = datetime.fromtimestamp(now + 5, UTC)
        with self._stamped():
            self.case = Scenario.begin("case", ScenarioCreated, project_id="p", built_in=False, definition=definition)
            self.sandbox = Sandbox.begin(
                "s", SandboxOpened, project_id="p", run_id="r", attempt_id="a", stage=self.stage
            )

    def send(self, request):
        with self._stamped():
            return self.sandbox.answer(request)

    def judgement(self, *replies):
        turns = tuple(self._turn(turn_no, reply) for turn_no, reply in enumerate(replies, 1))
        return judge(self.case, [Try("session", "s", self._time, turns)], {"s": self.sandbox}, Ending.COMPLETED)

    def _turn(self, turn_no, reply):
        return TurnRecorded(
            delivery=Delivery.ANSWERED,
            status_code=200,
            latency_ms=1,
            scrubbed=False,
            sent_at=self._time,
            retry_count=0,
            reply=reply,
            checks=self.case.check_turn(turn_no, reply, 1),
        )

    def _stamped(self):
        return acting(Actor("system:test"), self._time)
