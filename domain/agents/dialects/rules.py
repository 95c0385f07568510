"""The words in which a dialect is written. Each rule is applied, in order, to a whole answer or to each event.

A path is dotted, and the empty path is the value itself. `a|b` is the first of the two that has a value.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

from domain.agents.connections.reports import read_arguments
from domain.agents.dialects.answer import Answer
from domain.common.json_paths import follow
from domain.common.json_values import as_text

ANY = object()
"""In a condition: any value but null, false, 0 or an empty one."""

Condition = Mapping[str, Any]
"""Paths, each with the value that it must have, a tuple of such values, a pattern, or ANY."""


class Rule(Protocol):
    def apply(self, value: Any, answer: Answer) -> None: ...


def apply_all(rules: Sequence[Rule], value: Any, answer: Answer) -> None:
    for rule in rules:
        rule.apply(value, answer)


class When:
    def __init__(self, condition: Condition, *rules: Rule) -> None:
        self._condition, self._rules = condition, rules

    def apply(self, value: Any, answer: Answer) -> None:
        if _holds(self._condition, value):
            apply_all(self._rules, value, answer)


class Unless(When):
    def apply(self, value: Any, answer: Answer) -> None:
        if not _holds(self._condition, value):
            apply_all(self._rules, value, answer)


class Each:
    """Applies rules to the value at a path, or to each of its items. `after` leaves out those up to its last match."""

    def __init__(self, path: str, *rules: Rule, after: Condition | None = None) -> None:
        self._path, self._rules, self._after = path, rules, after

    def apply(self, value: Any, answer: Answer) -> None:
        if (found := _at(self._path, value)) is None:
            return
        items = found if isinstance(found, list) else [found]
        if self._after:
            matches = [index for index, item in enumerate(items) if _holds(self._after, item)]
            items = items[matches[-1] + 1 :] if matches else []
        for item in items:
            apply_all(self._rules, item, answer)


@dataclass(frozen=True)
class Paragraph:
    """Later text goes to the passage with this id, or to a new one. With `anew`, it replaces what the passage had."""

    id: str | None = None
    anew: bool = False
    spare: bool = False

    def apply(self, value: Any, answer: Answer) -> None:
        passage = answer.turn_to(_id(self.id, value), self.spare)
        if self.anew:
            passage.pieces.clear()


@dataclass(frozen=True)
class Text:
    """A piece of the reply, which then needs an `End`. Unless `is_data`, a value that is not text is skipped."""

    path: str
    is_data: bool = False

    def apply(self, value: Any, answer: Answer) -> None:
        found = _at(self.path, value)
        if isinstance(found, str) or (self.is_data and found is not None):
            (answer.passage or answer.turn_to(None)).pieces.append(as_text(found))
            answer.unfinished |= bool(found)


@dataclass(frozen=True)
class Mute:
    """The current passage is not the agent's own words."""

    def apply(self, value: Any, answer: Answer) -> None:
        if answer.passage:
            answer.passage.is_muted = True


@dataclass(frozen=True)
class Retract:
    """Takes back all the text so far."""

    def apply(self, value: Any, answer: Answer) -> None:
        for passage in answer.said:
            passage.pieces.clear()


@dataclass(frozen=True)
class Call:
    """A call, or more about one with the same id."""

    name: str
    arguments: str | None = None
    id: str | None = None
    message_id: str | None = None

    def apply(self, value: Any, answer: Answer) -> None:
        call = answer.turn_to_call(_id(self.id, value))
        call.name = call.name or _id(self.name, value) or ""
        call.message_id = call.message_id or _id(self.message_id, value)
        if (arguments := _at(self.arguments, value)) is not None:
            call.arguments, call.pieces = arguments, []
        answer.unfinished = True


@dataclass(frozen=True)
class JoinedCalls:
    """Calls whose names are joined by semicolons, and whose arguments and results are objects by name."""

    names: str
    arguments: str
    results: str
    id: str

    def apply(self, value: Any, answer: Answer) -> None:
        names = (_id(self.names, value) or "").split(";")
        arguments, results = (read_arguments(_at(path, value) or None) for path in (self.arguments, self.results))
        last = {name: index for index, name in enumerate(names)}
        for index, name in enumerate(names):
            call = answer.turn_to_call(f"{_id(self.id, value)} {index}")
            call.name = name
            if index == last[name]:  # An object by name has room only for the last call to a tool.
                call.arguments, call.result = (
                    each[name] if isinstance(each, dict) and name in each else each if len(names) == 1 else None
                    for each in (arguments, results)
                )


@dataclass(frozen=True)
class MoreArguments:
    path: str
    id: str | None = None

    def apply(self, value: Any, answer: Answer) -> None:
        if (call := answer.known_call(_id(self.id, value))) and isinstance(piece := _at(self.path, value), str):
            call.pieces.append(piece)


@dataclass(frozen=True)
class Result:
    """A call's result. It failed if `error` has a value."""

    path: str
    id: str | None = None
    error: str | None = None
    message_id: str | None = None

    def apply(self, value: Any, answer: Answer) -> None:
        if call := answer.known_call(_id(self.id, value)):
            call.has_result, call.result, call.failed = True, _at(self.path, value), bool(_at(self.error, value))
            call.result_message_id = _id(self.message_id, value)


@dataclass(frozen=True)
class Withhold:
    """The call was not made, because it waits for a person's approval."""

    id: str

    def apply(self, value: Any, answer: Answer) -> None:
        if (id := _id(self.id, value)) and (call := answer.known_call(id)):
            call.is_withheld = True


@dataclass(frozen=True)
class Context:
    path: str

    def apply(self, value: Any, answer: Answer) -> None:
        if isinstance(passage := _at(self.path, value), str) and passage.strip():
            answer.context.append(passage)


@dataclass(frozen=True)
class Tokens:
    """With `adds`, the counts are those of one step among several."""

    read: str
    written: str
    adds: bool = False

    def apply(self, value: Any, answer: Answer) -> None:
        for key, path in (("input_tokens", self.read), ("output_tokens", self.written)):
            if type(count := _at(path, value)) is int:
                answer.tokens[key] = count + (answer.tokens.get(key, 0) if self.adds else 0)


@dataclass(frozen=True)
class Remember:
    """Sets a variable for later turns. Without a path, it is set to null."""

    variable: str
    path: str | None = None

    def apply(self, value: Any, answer: Answer) -> None:
        if (found := _id(self.path, value)) or self.path is None:
            answer.variables[self.variable] = found


@dataclass(frozen=True)
class Fail:
    problem: str = "reported an error"

    def apply(self, value: Any, answer: Answer) -> None:
        answer.problem = answer.problem or self.problem


@dataclass(frozen=True)
class ShowsCalls:
    """The agent tells of every call that it makes."""

    def apply(self, value: Any, answer: Answer) -> None:
        answer.shows_calls = True


@dataclass(frozen=True)
class HidesCalls:
    """The agent may have made more calls than it tells of."""

    because: str

    def apply(self, value: Any, answer: Answer) -> None:
        answer.calls_gap = self.because


@dataclass(frozen=True)
class WaitForTools:
    """The model stopped so that its caller could make the calls."""

    def apply(self, value: Any, answer: Answer) -> None:
        answer.waits_for_tools = True


@dataclass(frozen=True)
class Begin:
    """The reply is under way, and is not whole until an `End`."""

    def apply(self, value: Any, answer: Answer) -> None:
        answer.unfinished = True


@dataclass(frozen=True)
class End:
    """The reply is whole so far. With `last`, nothing more is read."""

    last: bool = False

    def apply(self, value: Any, answer: Answer) -> None:
        answer.unfinished = False
        answer.ended |= self.last


def _holds(condition: Condition, value: Any) -> bool:
    return all(_matches(_at(path, value), wanted) for path, wanted in condition.items())


def _matches(found: Any, wanted: Any) -> bool:
    if wanted is ANY:
        return bool(found)
    if isinstance(wanted, re.Pattern):
        return isinstance(found, str) and bool(wanted.fullmatch(found))
    return bool(found in wanted if isinstance(wanted, tuple) else found == wanted)


def _id(path: str | None, value: Any) -> str | None:
    found = _at(path, value)
    return None if found in (None, "") else as_text(found)


def _at(path: str | None, value: Any) -> Any:
    for steps in _alternatives(path):
        if (found := follow(steps, value)) and found[0] is not None:
            return found[0]
    return None


@cache
def _alternatives(path: str | None) -> list[list[str]]:
    return [] if path is None else [each.split(".") if each else [] for each in path.split("|")]
