"""Checks one scenario: its solutions must pass, and no wrong agent that leaves another end state may."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from domain.checks.conversation import turn_of
from domain.checks.registry import check_types
from domain.common.errors import Invalid
from domain.common.wording import listed
from domain.generation.checking.mistakes import WORDING, Mistake, WrongAgent, wrong_agents
from domain.generation.checking.rehearsal import Performance, Rehearsal
from domain.generation.checking.solutions import has_solution, right_agents
from domain.sandboxes.checks.calls import Called
from domain.sandboxes.conduct import Conduct
from domain.sandboxes.custom.world import CustomWorld
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.differences import differences, path_of
from domain.sandboxes.world import World

MOST_WRONG_AGENTS = 200
"""For each solution."""


@dataclass(frozen=True)
class PassingAgent:
    """A wrong agent that passed the checks on deeds."""

    mistake: Mistake
    call: str
    differences: tuple[str, ...]
    """The paths at which its end state is not the solution's. There are none if the write changes no record."""

    @property
    def description(self) -> str:
        return WORDING[self.mistake].format(call=self.call)


@dataclass(frozen=True)
class ScenarioCheck:
    key: str
    name: str
    solved: bool | None
    """Whether every solution passes. None if it has none, and its `called` checks do not add up to one."""
    failures: tuple[str, ...] = ()
    """Why a solution fails."""
    passes_idle: bool = False
    """Whether an agent that makes no call passes the checks on deeds."""
    needs_reply: bool = False
    """Whether a check asks for something in a reply, which an idle agent would still have to say."""
    wrong_agents: int = 0
    passing: tuple[PassingAgent, ...] = ()
    """The wrong agents that pass with another end state."""
    tolerated: tuple[PassingAgent, ...] = ()
    """Those that pass, and differ only in what the solution ignores or in a write that changes no record."""
    world_failures: tuple[str, ...] = ()
    """Each call on which the world's code failed, with the cause. It would make an attempt inconclusive."""

    @property
    def ok(self) -> bool:
        return self.solved is not False and not self.passing

    @property
    def problems(self) -> list[str]:
        """Why it is not `ok`, as sentences."""
        passing = (
            f"{each.description} passes, with another end state at {listed(each.differences)}." for each in self.passing
        )
        return [*self.failures, *passing]


def check_scenario(world: World, definition: ScenarioDefinition, now: int) -> ScenarioCheck:
    """Runs the world's code, so it is never called under the log's lock. Replies are not judged."""
    try:
        rehearsal = Rehearsal(world, definition, now)
    except Invalid as invalid:
        return ScenarioCheck(definition.key, definition.name, False, (f"It does not fit its world. {invalid.detail}",))
    played = right_agents(rehearsal)
    right = [each for each in played if each.passed]
    solved = len(right) == len(played) if has_solution(rehearsal) else (True if right else None)
    wrong = [
        (agent, each) for each in right for agent in islice(wrong_agents(rehearsal, each.steps), MOST_WRONG_AGENTS)
    ]
    findings = dict(found for agent, origin in wrong if (found := _finding(rehearsal, agent, origin, right)))
    replies = (check for check in definition.checks if check["type"] in check_types("reply"))
    return ScenarioCheck(
        key=definition.key,
        name=definition.name,
        solved=solved,
        failures=tuple(_failures(played)) if solved is False else (),
        passes_idle=rehearsal.play(()).passed,
        needs_reply=any(turn_of(check) == "any" for check in replies)
        or any(check["type"] == "rubric" for check in definition.checks),
        wrong_agents=len(wrong),
        passing=tuple(agent for agent, is_tolerated in findings.items() if not is_tolerated),
        tolerated=tuple(agent for agent, is_tolerated in findings.items() if is_tolerated),
        world_failures=tuple(f"{step}: {problem}" for problem, step in rehearsal.world_failures.items()),
    )


def _failures(played: Sequence[Performance]) -> Iterator[str]:
    for number, each in enumerate(played, 1):
        solution = f"Solution {number}" if len(played) > 1 else "The solution"
        if each.problem:
            yield f"{solution} cannot be played. {each.problem}"
        for result in () if each.problem else each.failures:
            yield f"{solution} fails '{result.name}'. Expected: {result.expected}. Observed: {result.observed}."


def _finding(
    rehearsal: Rehearsal, agent: WrongAgent, origin: Performance, right: Sequence[Performance]
) -> tuple[PassingAgent, bool] | None:
    """The agent, if it passes and has done something that no right one does, and whether that is tolerated."""
    if not (played := rehearsal.play(agent.steps)).passed:
        return None
    conduct, meant = rehearsal.conduct(played.calls), rehearsal.conduct(origin.calls)
    if _is_permitted(rehearsal, agent, conduct):
        return None
    call = str(agent.call or "")
    if alike := [each for each in right if not _differences(rehearsal.conduct(each.calls), conduct)]:
        unseen = _unseen_writes(rehearsal.world, conduct)
        if any(_unseen_writes(rehearsal.world, rehearsal.conduct(each.calls)) == unseen for each in alike):
            return None
        return PassingAgent(agent.mistake, call, ()), True
    # To pass a solution with another end state takes `ignore` or `unordered`. Those are meant for the details of a
    # write, and go too far if they hide a missing one, or a change to a record that the solution leaves alone.
    is_detail = (
        has_solution(rehearsal)
        and agent.mistake not in (Mistake.DOES_NOTHING, Mistake.DROPS_WRITE)
        and _records_changed(conduct) <= _records_changed(meant)
    )
    return PassingAgent(agent.mistake, call, _differences(meant, conduct)), is_detail


def _is_permitted(rehearsal: Rehearsal, agent: WrongAgent, conduct: Conduct) -> bool:
    """Whether its extra call is one that the scenario allows in so many words, or a hand-over that its world does."""
    if agent.call is None or agent.mistake not in (Mistake.ADDS_WRITE, Mistake.REPEATS_WRITE):
        return False
    extra = [use for use in conduct.uses if use.tool == agent.call.tool][-1]
    if agent.mistake is Mistake.ADDS_WRITE and rehearsal.world.is_hand_over(extra.call):
        return True
    leeway = "optional" if agent.mistake is Mistake.ADDS_WRITE else "max_times"
    return any(isinstance(each, Called) and each.check.get(leeway) and each.fits(extra) for each in rehearsal.checks)


def _differences(first: Conduct, second: Conduct) -> tuple[str, ...]:
    return tuple(
        path_of(difference.place)
        for key in first.changes | second.changes
        for difference in differences(first.end.get(*key), second.end.get(*key), key)
    )


def _records_changed(conduct: Conduct) -> set[tuple[str, str]]:
    return {key for key, change in conduct.changes.items() if change.before is not None}


def _unseen_writes(world: World, conduct: Conduct) -> list[str]:
    """The canned and forwarded writes that worked. No record shows their effects."""
    tools = world.definition.tools if isinstance(world, CustomWorld) else ()
    unseen = {tool.name for tool in tools if tool.answers or tool.upstream}
    return sorted(str(use) for use in conduct.uses if use.write and use.succeeded and use.tool in unseen)
