"""The check `solution`: the end state must equal the one that some reference calls give, however it was reached."""

import copy
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins

from domain.checks.registry import Check, CheckType, Parameters
from domain.common.errors import Invalid, did_you_mean
from domain.common.json_paths import parse_locator
from domain.common.verdicts import CheckResult
from domain.common.wording import Translate, abridged, counted, shortened
from domain.sandboxes.calls import Record
from domain.sandboxes.checks.base import ConductCheck, ToolName, is_among, mentions
from domain.sandboxes.conduct import Conduct, ToolUse, has_subset
from domain.sandboxes.differences import ABSENT, Difference, Place, differences, path_of, value_at
from domain.sandboxes.state import Change, State, net_changes

_MOST_LISTED = 20


def solutions_of(check: Check) -> list[tuple[str, list[dict[str, Any]]]]:
    """Each solution's calls, with their place in the check."""
    if "calls" in check:
        return [("calls", check["calls"])]
    return [(f"any_of[{index}]", calls) for index, calls in enumerate(check.get("any_of", ()))]


class Solution(ConductCheck):
    def validate(self, tools: Mapping[str, dict[str, Any]], conduct: Conduct) -> None:
        if ("calls" in self.check) == ("any_of" in self.check):
            raise Invalid("calls", "give either `calls` or `any_of`. `calls: []` means that nothing may change.")
        for place, calls in solutions_of(self.check):
            for index, call in enumerate(calls):
                if call["tool"].replace(".", "_") not in tools:
                    problem = f"the world has no tool '{call['tool']}'.{did_you_mean(call['tool'], tools)}"
                    raise Invalid(f"{place}[{index}].tool", problem)
        tables = conduct.start.table_names
        for field in ("ignore", "unordered"):
            for index, path in enumerate(self.check.get(field, ())):
                if (table := parse_locator(path).first_key) and table not in tables:
                    problem = f"must begin with a table, and the world has none named '{table}'."
                    raise Invalid(f"{field}[{index}]", problem + did_you_mean(table, tables))

    def result(self, conduct: Conduct) -> CheckResult:
        solution, found = self._nearest(conduct)
        if not found:
            reached = self._net(solution)
            same = f"the solution's end state: {_records(reached)} changed" if reached else "nothing changed"
            return self.holds(same, same)
        expected = _listed([f"{path_of(each.place)} = {self._value(each.first)}" for each in found])
        observed = _listed([f"{path_of(each.place)} = {self._value(each.second)}" for each in found])
        kinds = {self._kind_of(each, solution, conduct) for each in found}
        if "wrong" in kinds or ("astray" in kinds and conduct.finished):
            return self.is_broken(expected, observed)
        return self.is_missing(expected, observed)

    def doubts(self, conduct: Conduct) -> Iterator[str]:
        solution, found = self._nearest(conduct)
        for each in found:
            if self._kind_of(each, solution, conduct) == "astray":
                yield (
                    f"A try that did not count left {path_of(each.place)} = {_shown(each.second)}, "
                    "and it is not known whether the agent would have gone on to the right value."
                )

    def expectation(self, conduct: Conduct) -> tuple[State, list[Place]]:
        """The end state of the nearest solution, and the places where the agent's differs from it.

        Sorting a list, or ignoring some of its items, moves the others. So then the place is that of the whole list.
        """
        solution, found = self._nearest(conduct)
        is_moved = self.check.get("ignore") or self.check.get("unordered")
        return conduct.start.after(solution), [_outside_lists(each.place) if is_moved else each.place for each in found]

    def allows(self, use: ToolUse, change: Change, conduct: Conduct) -> bool:
        if any(each.key == change.key for solution in conduct.stage.solutions[self.name] for each in solution):
            return True
        return not self._differences(change.key, change.before, change.after)

    def asks_for_tool(self, tool: str, conduct: Conduct) -> bool:
        return any(is_among(tool, call["tool"]) for call in self._calls) or super().asks_for_tool(tool, conduct)

    def may_yet_ask_for_any_tool(self, conduct: Conduct) -> bool:
        return bool(self._nearest(conduct)[1])

    def asks_for_call(self, use: ToolUse) -> bool | None:
        """No record shows what a tool without code did, so its arguments must be the solution's, but for free text."""
        asked = [call["arguments"] for call in self._calls if is_among(use.tool, call["tool"])]
        if any(has_subset(use.arguments, arguments) for arguments in asked):
            return True
        given = {**use.defaults, **use.arguments}
        is_other = not any(has_subset(given, _without_free_text(arguments)) for arguments in asked)
        return False if asked and is_other and not use.has_code else None

    def names(self, table: str, id: str, conduct: Conduct) -> bool:
        return mentions([call["arguments"] for call in self._calls], id)

    def summary(self, _: Translate) -> str:
        ways = [
            "; ".join(f"{call['tool']}({shortened(_shown(call['arguments'], 200)[1:-1], 200)})" for call in calls)
            for _place, calls in solutions_of(self.check)
        ]
        if ways == [""]:
            return _("Change nothing.")
        calls = _(" — or — ").join(way or _("no calls") for way in ways)
        return _("Leave the records as these calls would: {calls}", calls=calls)

    def _value(self, value: Any) -> str:
        return "nothing" if value is ABSENT else abridged(self.named(json.dumps(value, ensure_ascii=False)), 120)

    @property
    def _calls(self) -> list[dict[str, Any]]:
        return [call for _place, calls in solutions_of(self.check) for call in calls]

    def _nearest(self, conduct: Conduct) -> tuple[Sequence[Change], list[Difference]]:
        """The solution that the agent came closest to, and how the end state differs from it, expected first."""
        rank = {"missing": 0, "astray": 1, "wrong": 2}

        def distance(pair: tuple[Sequence[Change], list[Difference]]) -> tuple[int, int]:
            return max((rank[self._kind_of(each, pair[0], conduct)] for each in pair[1]), default=-1), len(pair[1])

        solutions = conduct.stage.solutions[self.name]
        return min(((each, self._against(each, conduct)) for each in solutions), key=distance)

    def _against(self, solution: Sequence[Change], conduct: Conduct) -> list[Difference]:
        expected = conduct.start.after(solution)
        return [
            difference
            for key in net_changes(solution) | conduct.changes
            for difference in self._differences(key, expected.get(*key), conduct.end.get(*key))
        ]

    def _kind_of(self, difference: Difference, solution: Sequence[Change], conduct: Conduct) -> str:
        """`missing` if the value is the first one or one on the solution's way, and `wrong` if the solution leaves it
        alone. Otherwise it is `astray`: the agent may have been partway along another route to the same end."""
        place, key = difference.place, (str(difference.place[0]), str(difference.place[1]))
        records = [conduct.start.get(*key), *(change.after for change in solution if change.key == key)]
        on_the_way = [value_at(self._normalized(key, record), place) for record in records]
        if any(not list(differences(value, difference.second)) for value in on_the_way):
            return "missing"
        around = [value_at(self._normalized(key, record), _outside_lists(place)) for record in records]
        return "astray" if any(list(differences(around[0], value)) for value in around) else "wrong"

    def _net(self, solution: Sequence[Change]) -> list[Change]:
        return [each for each in net_changes(solution).values() if self._differences(each.key, each.before, each.after)]

    def _differences(self, key: tuple[str, str], first: Record | None, second: Record | None) -> list[Difference]:
        return list(differences(self._normalized(key, first), self._normalized(key, second)))

    def _normalized(self, key: tuple[str, str], record: Record | None) -> dict[str, Any]:
        """A state that has only this record, without what is ignored, and with each unordered list sorted."""
        table, id = key
        ignore, unordered = self.check.get("ignore", ()), self.check.get("unordered", ())
        state = {table: {} if record is None else {id: copy.deepcopy(record) if ignore or unordered else record}}
        ignored = {place for path in ignore for place in parse_locator(path).locate(state)}
        for place in sorted(
            ignored, key=lambda each: (len(each), isinstance(each[-1], int) and each[-1]), reverse=True
        ):
            if value_at(state, place) is not ABSENT:  # A JSONPath can also select a key, which is no place.
                del value_at(state, place[:-1])[place[-1]]
        lists = {place for path in unordered for place in parse_locator(path).locate(state)}
        for place in sorted(lists, key=len, reverse=True):
            if isinstance(items := value_at(state, place), list):
                items.sort(key=_sorting_key)
        return {table: state.get(table, {})}


def _outside_lists(place: Place) -> Place:
    return next((place[:depth] for depth, step in enumerate(place) if isinstance(step, int)), place)


def _without_free_text(arguments: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _without_free_text(value) if isinstance(value, dict) else value
        for name, value in arguments.items()
        if not (isinstance(value, str) and len(value.split()) > 1)
    }


def _sorting_key(value: Any) -> str:
    """The same for 1 and 1.0, and for keys in any order."""
    return json.dumps(json.loads(json.dumps(value), parse_int=float), sort_keys=True)


def _shown(value: Any, longest: int = 120) -> str:
    return "nothing" if value is ABSENT else shortened(json.dumps(value, ensure_ascii=False), longest)


def _listed(parts: list[str]) -> str:
    more = [f"and {len(parts) - _MOST_LISTED} more"] if len(parts) > _MOST_LISTED else []
    return "; ".join([*parts[:_MOST_LISTED], *more])


def _records(changes: list[Change]) -> str:
    return ", ".join(path_of(each.key) for each in changes) if len(changes) <= 3 else counted(len(changes), "record")


def _path(text: str) -> str:
    if parse_locator(text).text == "$":
        raise ValueError("cannot be the whole state")
    return text


class _Call(Struct):
    tool: ToolName
    arguments: dict[str, Any] = {}


_CALLS = Annotated[list[_Call], Meta(max_length=100), to_builtins]
_PATHS = Annotated[list[Annotated[str, _path]], Meta(max_length=50)]
_FIELDS = {
    "calls": _CALLS,
    "any_of": Annotated[list[_CALLS], Meta(min_length=1, max_length=10)],
    "ignore": _PATHS,
    "unordered": _PATHS,
}

TYPES = (CheckType("calls", "solution", Solution, Parameters(optional=_FIELDS)),)
