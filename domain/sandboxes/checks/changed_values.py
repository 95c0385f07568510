"""What a try changed, value by value, beside what the scenario's solutions expected."""

from dataclasses import dataclass
from typing import Any

from domain.sandboxes.checks import conduct_checks
from domain.sandboxes.checks.solution import Solution
from domain.sandboxes.conduct import Conduct
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.differences import ABSENT, Place, differences, value_at
from domain.sandboxes.state import State


@dataclass(frozen=True)
class ChangedValue:
    """A value that is not there is ABSENT."""

    place: Place
    """It begins with the table and the id."""
    before: Any
    after: Any
    unexpected: bool = False
    """Whether a solution gives another value, which is then `expected`."""
    expected: Any = None


def changed_values(definition: ScenarioDefinition, conduct: Conduct) -> list[ChangedValue]:
    """A value that a solution changes and the agent did not is here too. The values of one record come together."""
    start, end = conduct.start, conduct.end
    unexpected = {
        place: ChangedValue(place, _value(start, place), _value(end, place), True, _value(expected, place))
        for check in conduct_checks(definition, conduct.stage).values()
        if isinstance(check, Solution)
        for expected, places in [check.expectation(conduct)]
        for place in places
    }
    others = [
        ChangedValue(each.place, each.first, each.second)
        for key in conduct.changes
        for each in differences(_value(start, key), _value(end, key), key)
        if not any(each.place[:depth] in unexpected for depth in range(len(each.place) + 1))
    ]
    return sorted([*unexpected.values(), *others], key=lambda each: each.place[:2])


def _value(state: State, place: Place) -> Any:
    record = state.get(str(place[0]), str(place[1]))
    return ABSENT if record is None else value_at(record, place[2:])
