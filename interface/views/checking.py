"""What `testigo check` and `/v1` show of testing the tests."""

from collections.abc import Sequence

from domain.generation.checking.mistakes import Mistake
from domain.generation.checking.report import PassingAgent, ScenarioCheck
from interface.views.base import View


class PassingWrongAgent(View):
    mistake: Mistake
    description: str
    differences: list[str]
    """The paths at which its end state is not the solution's."""


class CheckedScenario(View):
    key: str
    name: str
    ok: bool
    """False if a solution fails, or a wrong agent passes with another end state."""
    solved: bool | None
    """Whether every solution passes. Null if it has none, and its `called` checks do not add up to one."""
    failures: list[str]
    passes_idle: bool
    """Whether an agent that does nothing passes the checks on deeds."""
    needs_reply: bool
    """Whether a check asks for something in a reply, which that agent would still have to say."""
    wrong_agents: int
    """How many were played."""
    passing: list[PassingWrongAgent]
    """Those that pass with another end state."""
    tolerated: list[PassingWrongAgent]
    """Those that pass, and differ only in what the solution ignores or in a write that changes no record."""
    world_failures: list[str]
    """The calls on which the world's code failed."""


class CheckReport(View):
    ok: bool
    scenarios: list[CheckedScenario]


def check_report(checks: Sequence[ScenarioCheck]) -> CheckReport:
    return CheckReport(all(each.ok for each in checks), [_scenario(each) for each in checks])


def _scenario(check: ScenarioCheck) -> CheckedScenario:
    return CheckedScenario.of(
        check,
        failures=list(check.failures),
        passing=_agents(check.passing),
        tolerated=_agents(check.tolerated),
        world_failures=list(check.world_failures),
    )


def _agents(agents: Sequence[PassingAgent]) -> list[PassingWrongAgent]:
    return [PassingWrongAgent.of(each, differences=list(each.differences)) for each in agents]
