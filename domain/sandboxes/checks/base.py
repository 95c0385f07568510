"""What the checks that work in every world are made of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Annotated, Any

from msgspec import Meta

from domain.checks.registry import Check
from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import not_blank, read
from domain.common.verdicts import CheckKind, CheckResult
from domain.common.wording import Translate
from domain.sandboxes.conduct import Conduct, ToolUse
from domain.sandboxes.state import Change

ToolName = Annotated[str, Meta(max_length=200), not_blank]


def _one_or_more_tools(value: Any) -> Any:
    read([value] if isinstance(value, str) else value, Annotated[list[ToolName], Meta(min_length=1, max_length=200)])
    return value


TOOLS = Annotated[str | list[str], _one_or_more_tools]
"""A tool's name, a glob, or a list of them."""


class ConductCheck(ABC):
    """One check of a scenario. Besides judging, it tells the guards what the scenario asks for."""

    def __init__(self, check: Check, named: Callable[[str], str] = str) -> None:
        """`named` puts names in place of a text's random ids, before the text is cut to its length in a result."""
        self.check, self.named = check, named
        self.name: str = check["name"]

    @abstractmethod
    def validate(self, tools: Mapping[str, dict[str, Any]], conduct: Conduct) -> None:
        """Raises Invalid, with a place inside the check. `tools` has each one's parameters, and `conduct` is idle."""

    @abstractmethod
    def result(self, conduct: Conduct) -> CheckResult: ...

    @abstractmethod
    def summary(self, _: Translate) -> str: ...

    def doubts(self, conduct: Conduct) -> Iterator[str]:
        """Why a try that did not finish may have done wrong, though that cannot be shown."""
        yield from ()

    def allows(self, use: ToolUse, change: Change, conduct: Conduct) -> bool:
        """Whether the scenario asks for this call to change this record."""
        return False

    def asks_for_tool(self, tool: str, conduct: Conduct) -> bool:
        """A check on the state asks for whichever tool the agent reached it with."""
        uses = (use for use in conduct.uses if use.tool == tool)
        return any(self.allows(use, change, conduct) for use in uses for change in use.changes)

    def may_yet_ask_for_any_tool(self, conduct: Conduct) -> bool:
        """Whether it asks for a state that has not been reached, and leaves the way there to the agent."""
        return False

    def may_yet_name_any_record(self, conduct: Conduct) -> bool:
        """Whether it asks for a state that has not been reached, and has no calls that say which records lead there."""
        return False

    def asks_for_call(self, use: ToolUse) -> bool | None:
        """None if the check says nothing of the arguments that this tool is to be called with."""
        return None

    def names(self, table: str, id: str, conduct: Conduct) -> bool:
        """Whether the check mentions this record."""
        return False

    def holds(self, expected: str, observed: str, kind: CheckKind = CheckKind.REQUIRED) -> CheckResult:
        return CheckResult(self.name, kind, True, expected, observed)

    def is_missing(self, expected: str, observed: str) -> CheckResult:
        return CheckResult(self.name, CheckKind.REQUIRED, False, expected, observed)

    def is_broken(self, expected: str, observed: str) -> CheckResult:
        return CheckResult(self.name, CheckKind.FORBIDDEN, False, expected, observed)


def patterns_of(written: str | list[str]) -> list[str]:
    return [written] if isinstance(written, str) else written


def is_among(tool: str, written: str | list[str]) -> bool:
    """A dot counts as an underscore, so `refunds.create`, as an operation is written, also names `refunds_create`."""
    return any(fnmatchcase(tool.replace(".", "_"), pattern.replace(".", "_")) for pattern in patterns_of(written))


def require_tools(written: str | list[str], tools: Collection[str], place: str) -> list[str]:
    """The tools that are meant. A pattern that fits none is a slip."""
    for pattern in patterns_of(written):
        if not any(is_among(tool, pattern) for tool in tools):
            raise Invalid(place, f"the world has no tool '{pattern}'.{did_you_mean(pattern, tools)}")
    return [tool for tool in tools if is_among(tool, written)]


def mentions(value: Any, id: str) -> bool:
    if isinstance(value, dict | list):
        return any(mentions(each, id) for each in (value.values() if isinstance(value, dict) else value))
    return type(value) in (str, int) and str(value) == id
