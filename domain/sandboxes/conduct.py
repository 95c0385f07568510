"""What an agent did in a sandbox, in the terms that every world shares: tools, arguments and changed records."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from domain.checks.values import exact_number, identity
from domain.common.json_values import as_text
from domain.sandboxes.call_history import CallHistory, PlacedCall
from domain.sandboxes.calls import Call, CallOutcome
from domain.sandboxes.stage import Stage
from domain.sandboxes.state import Change, State, net_changes

_HOW_IT_ENDED = {
    CallOutcome.REFUSED: "it was refused",
    CallOutcome.FAULTED: "it met a fault",
    CallOutcome.UNSUPPORTED: "the sandbox does not support it",
    CallOutcome.ERROR: "the sandbox failed on it",
    CallOutcome.FORWARDED: "its answer was not recorded",
}


@dataclass(frozen=True, eq=False)
class ToolUse:
    """One call, by the name of its tool."""

    tool: str
    arguments: Mapping[str, Any]
    write: bool
    succeeded: bool
    """The tool did its work, even if a fault then hid that from the agent."""
    changes: Sequence[Change]
    call: Call
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """What the tool takes for an argument that is left out."""
    has_code: bool = True
    """False for a canned or forwarded tool."""

    @cached_property
    def placed(self) -> PlacedCall:
        failure, turn = None if self.succeeded else _HOW_IT_ENDED[self.call.outcome], self.call.turn
        return PlacedCall(tool=self.tool, turn=turn, arguments=self.arguments, failure=failure, defaults=self.defaults)

    def __str__(self) -> str:
        return str(self.placed)


@dataclass(frozen=True)
class Conduct:
    stage: Stage
    start: State
    uses: Sequence[ToolUse]
    finished: bool
    """False if the agent may have been kept from doing all that it meant to."""

    @cached_property
    def changes(self) -> dict[tuple[str, str], Change]:
        return net_changes(change for use in self.uses for change in use.changes)

    @cached_property
    def history(self) -> CallHistory:
        return CallHistory(self.stage.messages, [use.placed for use in self.uses])

    @cached_property
    def end(self) -> State:
        return self.start.after(self.changes.values())


def is_judged(call: Call) -> bool:
    """A replay repeats an answer and does nothing. A call after the close or past the limit prevents a pass anyway."""
    return call.outcome is CallOutcome.SERVED or call.outcome in _HOW_IT_ENDED


def has_subset(given: Any, wanted: Any) -> bool:
    """Whether `given` has all that `wanted` has. A form or a path turns a number into text, so 5 and "5" are alike."""
    if isinstance(wanted, Mapping):
        return isinstance(given, Mapping) and all(has_subset(given.get(name), each) for name, each in wanted.items())
    if isinstance(wanted, list):
        return isinstance(given, list) and len(given) == len(wanted) and all(map(has_subset, given, wanted))
    if isinstance(given, str) != isinstance(wanted, str) and None not in (given, wanted):
        number = exact_number(wanted)
        return exact_number(given) == number if number is not None else as_text(given) == as_text(wanted)
    return identity(given) == identity(wanted)
