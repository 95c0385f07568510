"""A conversation as the checks on calls read it, whether a sandbox saw the calls or someone reported them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from domain.common.json_values import as_text
from domain.common.wording import abridged


@dataclass(frozen=True, eq=False, kw_only=True)
class PlacedCall:
    """One call of a tool, in its turn."""

    tool: str
    turn: int
    arguments: Mapping[str, Any] | None
    """None if they are not known."""
    failure: str | None = None
    """Why the tool did not do its work, such as "it was refused". None if it did."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """What the tool takes for an argument that is left out."""
    altered: Collection[str] = ()
    """The arguments whose values are not on record as they were sent."""
    shown: Mapping[str, Any] | None = None
    """The arguments as a result words them, if that differs."""
    result: Any = None
    """What the tool answered, as JSON or text. None if that is not known."""

    @property
    def succeeded(self) -> bool:
        return self.failure is None

    def __str__(self) -> str:
        shown = self.arguments if self.shown is None else self.shown
        given = (f"{name}={abridged(as_text(value), 40)}" for name, value in (shown or {}).items())
        arguments = "…" if shown is None else abridged(", ".join(given), 160)
        return f"{self.tool}({arguments})" + (f" (tried, but {self.failure})" if self.failure else "")


@dataclass(frozen=True)
class CallHistory:
    messages: Sequence[str]
    """What the customer said in each turn."""
    calls: Sequence[PlacedCall]
    """In the order in which they were made. A call's number is its place here, from 1."""
    gaps: Mapping[int, str] = field(default_factory=dict)
    """The turns that may have had more calls than these, each with a clause that says why."""
    unanswered: Collection[int] = ()
    """The turns in which the agent did nothing, because the customer went straight on to another message."""

    def sent_just_before(self, turn: int) -> Sequence[str]:
        """The messages that the agent met together with this turn's."""
        first = turn
        while first - 1 in self.unanswered:
            first -= 1
        return self.messages[first - 1 : turn - 1]

    def within(self, turns: Collection[int]) -> Self:
        calls = [call for call in self.calls if call.turn in turns]
        return replace(self, calls=calls, gaps={turn: why for turn, why in self.gaps.items() if turn in turns})
