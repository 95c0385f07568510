"""A case's checks, applied to one reply or to one pair of probe readings."""

from collections.abc import Callable

from domain.agents.conversation import is_blank
from domain.cases.case import Case
from domain.cases.scenario import Scenario
from domain.checks import check_reply
from domain.checks.state import check_state
from domain.common.json_values import read_json
from domain.common.verdicts import CheckResult
from domain.sandboxes.billing.checks.canary import check_canaries

Scrub = Callable[[str], str]


def check_turn(case: Case, turn_no: int, reply: str, latency_ms: int, scrub: Scrub = str) -> tuple[CheckResult, ...]:
    """An empty reply is not checked: it would pass every `not-` check by saying nothing."""
    if is_blank(reply):
        return ()
    if isinstance(case, Scenario) and case.definition:
        return check_canaries(case.definition, turn_no, reply)
    if case.design is None:
        return ()
    turns = case.design.turns
    prefix = f"turn {turn_no}: " if len(turns) > 1 else ""
    return check_reply(turns[turn_no - 1].checks, reply, latency_ms, prefix=prefix, scrub=scrub)


def check_probe(case: Case, before: str, after: str, scrub: Scrub = str) -> tuple[CheckResult, ...]:
    assert case.design and case.design.probe
    return check_state(case.design.probe.checks, read_json(before), read_json(after), scrub=scrub)
