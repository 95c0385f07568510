"""One deployment, under load, through a list of faults."""

import random
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from interface.server.serving import serving
from tests.chaos.agent import Agent
from tests.chaos.deployment import Deployment
from tests.chaos.load import Load
from tests.chaos.record import Record
from tests.support.api import eventually
from tests.support.stub_agent import StubAgent

RATE_LIMIT = 150


@dataclass(frozen=True)
class Landed:
    fault: str
    what: str
    recovery_s: float
    """From the fault's end until a command was acknowledged and an attempt had ended."""


@dataclass
class Trial:
    deployment: Deployment
    chance: random.Random
    record: Record
    outages_s: tuple[float, ...]
    agent: Agent = field(init=False)
    load: Load = field(init=False)

    def answers_since(self, moment, status):
        return [each for each in self.record.exchanges if each.sent >= moment and each.status == status]

    def strike(self, fault):
        time.sleep(self.chance.random())
        what = fault(self)
        over, results = time.time(), self._results()
        eventually(lambda: self.answers_since(over, 201) and self._results() > results)
        return Landed(fault.__name__, what, time.time() - over)

    def _results(self):
        return self.deployment.column("SELECT count(result) FROM attempts")[0]


def run_trial(folder, cluster, faults, seed, report=print, outages_s=(1, 2, 4, 12)):
    """The Record. A fault that does not land, or that the service does not come back from, raises."""
    deployment, record = Deployment(folder, cluster, RATE_LIMIT), Record(RATE_LIMIT, quota=2 * len(faults) + 1)
    trial = Trial(deployment, random.Random(seed), record, outages_s)
    trial.agent = Agent(record, deployment)
    with ExitStack() as stack:
        stack.callback(deployment.close)
        agent_url = stack.enter_context(StubAgent(trial.agent)).url
        with serving(deployment.settings, "127.0.0.1", 0, work=False, private=True) as setup:
            for process in deployment.processes:
                process.start()
            trial.load = Load(setup, [server.url for server in deployment.servers], agent_url, record)
        deployment.start()  # They have been starting meanwhile.
        with trial.load.running():
            for fault in faults:
                try:
                    report(trial.strike(fault))
                except Exception as error:
                    error.add_note(f"In {fault.__name__}. Exit codes: {deployment.exit_codes()}")
                    raise
        with suppress(AssertionError):  # The checks name what has not ended.
            eventually(lambda: not deployment.open_jobs())
        assert set(deployment.exit_codes().values()) == {None}, deployment.exit_codes()
        record.events = deployment.events()
        record.verify_exit, record.verify_output = deployment.verify()
    return record
