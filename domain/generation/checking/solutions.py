"""The agents that a scenario says are right."""

from collections.abc import Sequence

from domain.generation.checking.rehearsal import Performance, Rehearsal, Step
from domain.sandboxes.checks.base import is_among
from domain.sandboxes.checks.calls import Called, Order
from domain.sandboxes.checks.solution import Solution, solutions_of
from domain.sandboxes.conduct import has_subset


def has_solution(rehearsal: Rehearsal) -> bool:
    return any(isinstance(check, Solution) for check in rehearsal.checks)


def right_agents(rehearsal: Rehearsal) -> list[Performance]:
    """One for each solution. Without any there is one that only makes the calls that `called` checks spell out."""
    ways = [
        [Step(call["tool"].replace(".", "_"), call["arguments"]) for call in calls]
        for check in rehearsal.checks
        if isinstance(check, Solution)
        for _, calls in solutions_of(check.check)
    ]
    return [_completed(rehearsal, way) for way in ways or [[]]]


def _completed(rehearsal: Rehearsal, way: Sequence[Step]) -> Performance:
    """A solution gives only an end state, so it may leave out a call that a `called` check asks for."""
    if (played := rehearsal.play(way)).passed:
        return played
    unmet = {result.name for result in played.failures}
    asked = [check for check in rehearsal.checks if isinstance(check, Called) and check.name in unmet]
    steps = list(way)
    for check in sorted(asked, key=lambda each: each.check.get("turn", 1)):
        if step := _spelt_out(rehearsal, check):
            made = sum(each.tool == step.tool and has_subset(each.arguments, step.arguments) for each in way)
            place = _place_for(rehearsal, step, steps)
            steps[place:place] = [step] * (check.check.get("times", 1) - made)
    return rehearsal.play(steps)


def _spelt_out(rehearsal: Rehearsal, check: Called) -> Step | None:
    """The call that the check asks for, if it gives every argument that one of its tools requires."""
    arguments = check.check.get("arguments", {})
    for name, tool in rehearsal.tools.items():
        if is_among(name, check.check["tool"]) and arguments.keys() >= set(tool.parameters.get("required", ())):
            return Step(name, arguments)
    return None


def _place_for(rehearsal: Rehearsal, step: Step, steps: Sequence[Step]) -> int:
    """Before the first call that an `order` check puts after it, and otherwise at the end."""
    later = [
        tools
        for check in rehearsal.checks
        if isinstance(check, Order)
        for place, own in enumerate(check.check["tools"])
        if is_among(step.tool, own)
        for tools in check.check["tools"][place + 1 :]
    ]
    is_later = [any(is_among(each.tool, tools) for tools in later) for each in steps]
    return is_later.index(True) if True in is_later else len(steps)
