"""A team's world with 100 records, and with 100,000."""

import time
from statistics import median
from typing import Any

from benchmarks.rig import Rig, report
from benchmarks.service import servers
from tests.support.stub_agent import StubAgent
from tests.support.worlds import scenario, solved_by, step, store, use

SIZES = 100, 100_000
_ROUNDS, _CALLS = 9, 10
_REFUND = step("refund", order_id="7", amount=1)
_TIMED_CALLS = {"a call that gets a record": step("get_order", order_id="7"), "a call that changes one": _REFUND}
_STATE_CHECKS = (
    {"type": "changed-by", "path": "orders.7.refunded", "value": _CALLS},
    {"type": "count", "path": "$.orders[?@.refunded > 0]", "value": 1},
    {"type": "count-changed-by", "path": "orders", "value": 0},
)
_CHECKS = [
    solved_by(*[_REFUND] * _CALLS),
    *({"name": f"state_{number}", "type": "state", "check": check} for number, check in enumerate(_STATE_CHECKS)),
]


class _TimingAgent:
    """It keeps the time of each call, and of when it was asked and had answered."""

    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = {}
        self.asked_at = self.answered_at = 0.0

    def __call__(self, request: Any) -> str:
        self.asked_at, self.seconds = time.time(), {what: [] for what in _TIMED_CALLS}
        for _ in range(_CALLS):
            for what, call in _TIMED_CALLS.items():
                began = time.perf_counter()
                use(request, call["tool"], **call["arguments"]).raise_for_status()
                self.seconds[what].append(time.perf_counter() - began)
        self.answered_at = time.time()
        return "Done."


def sizes(rig: Rig) -> None:
    """The two sizes take turns, on one server. The first round, which warms it up, is left out."""
    for database, _, api in servers(rig):
        keys = [_add_world(api, size) for size in SIZES]
        with StubAgent(agent := _TimingAgent()) as stub:
            api.build(stub.url)
            rounds = [[_attempt(api, agent, key) for key in keys] for _ in range(1 + _ROUNDS)][1:]
        for what in rounds[0][0]:
            small, large = (median(each[what] for each in side) * 1000 for side in zip(*rounds, strict=True))
            times = f"{small:.1f} ms, {large:.1f} ms"
            report(f"{database}: {what}", f"{large / small:.2f}×", times, "1.25×", large < 1.25 * small)


def _add_world(api: Any, size: int) -> str:
    """With one scenario, which has the same key."""
    key, orders = f"of_{size}", {str(id): {"status": "pending", "refunded": 0, "tags": []} for id in range(size)}
    api.post("/v1/worlds", store(key=key, state={"orders": orders, "tickets": {}}))
    api.post("/v1/scenarios", scenario(*_CHECKS, key=key, world=key))
    return key


def _attempt(api: Any, agent: _TimingAgent, key: str) -> dict[str, float]:
    """Seconds for each thing that is measured. An event's time is that of the start of its transaction, so the end of
    the judging is seen by asking."""
    began, run = time.time(), api.start(key)
    while agent.answered_at < began:
        time.sleep(0.001)
    while not (counts := api.read(run)["counts"])["pass"]:
        assert not counts["fail"] + counts["inconclusive"], api.attempt(api.read(run))["reason"]
    judged_at = time.time()
    api.finished(run)
    return {what: median(seconds) for what, seconds in agent.seconds.items()} | {
        "starting an attempt": agent.asked_at - began,
        "judging it, with three state checks": judged_at - agent.answered_at,
    }
