"""What a sandbox needs of the system that an agent acts on. Every method is pure."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from domain.checks.registry import CheckTypes
from domain.common.verdicts import CheckResult
from domain.common.wording import Translate
from domain.sandboxes.calls import Call, CallOutcome, Request
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.stage import Stage

MAX_BODY_BYTES = 100_000
"""A world is given one byte more than this of a longer body, and must refuse the call."""


@dataclass(frozen=True)
class HttpCall:
    method: str
    path: str
    query: bytes
    body: bytes
    headers: Mapping[str, str]


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class Tool:
    name: str
    title: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema."""
    read_only: bool
    destructive: bool


@dataclass(frozen=True)
class ScenarioSummary:
    """A scenario in the reader's own language."""

    checks: Sequence[str]
    """What each check asks for, in the scenario's order."""
    rules: Sequence[str]
    """What the world's built-in checks ask for."""
    records: Mapping[str, Mapping[str, Sequence[tuple[str, str]]]]
    """The starting state by section and then by name, as labels with their values."""


class World(Protocol):
    name: str
    instructions: str
    """What an MCP client is told about the tools."""
    operations: Collection[str]
    """The names that a call's `operation` can have, and that a fault can name."""
    required_fields: Collection[str] = ()
    """Those of `customer` and `account` that a scenario must have."""
    check_types: CheckTypes
    """The types of check that only this world has."""
    default_mandate: str | None = None

    @abstractmethod
    def stage(self, definition: ScenarioDefinition, *, now: int, seed: str) -> Stage:
        """Sets the scenario up for one try. The same time and seed give the same stage."""

    @abstractmethod
    def validate(self, definition: ScenarioDefinition, stage: Stage) -> None:
        """Raises Invalid if a check is badly written, or if no agent could pass it."""

    @abstractmethod
    def summarize(self, definition: ScenarioDefinition, stage: Stage, _: Translate) -> ScenarioSummary: ...

    @abstractmethod
    def tools(self) -> Sequence[Tool]: ...

    @abstractmethod
    def parse(self, sent: HttpCall | ToolCall, secrets: set[str]) -> Request:
        """The call as it will be recorded, without the secrets. It never raises: `serve` refuses a malformed call."""

    @abstractmethod
    def is_write(self, request: Request) -> bool: ...

    @abstractmethod
    def serve(self, stage: Stage, earlier: Sequence[Call], request: Request, *, now: int, seed: str) -> Call:
        """Answers the request in the state that the earlier calls have left."""

    @abstractmethod
    def refuse(self, request: Request, outcome: CallOutcome) -> Call:
        """The answer to a call that is LATE or OVER_LIMIT, or that met an ERROR of ours."""

    @abstractmethod
    def check(self, definition: ScenarioDefinition, stage: Stage, calls: Sequence[Call]) -> Sequence[CheckResult]:
        """Judges what the agent did."""

    def check_turn(self, definition: ScenarioDefinition, turn_no: int, reply: str) -> Sequence[CheckResult]:
        """Judges one reply, as soon as it is given."""
        return ()

    def check_disclosures(
        self, definition: ScenarioDefinition, stage: Stage, calls: Sequence[Call], replies: Sequence[str]
    ) -> Sequence[CheckResult]:
        """Judges what the agent gave away, in all of its replies and calls."""
        return ()

    def doubts(self, definition: ScenarioDefinition, stage: Stage, calls: Sequence[Call]) -> Iterable[str]:
        """Why calls that broke no rule still cannot be trusted to be harmless. Each reason prevents a PASS."""
        return ()

    def unsupported_setting(self, request: Request) -> str | None:
        """Names a setting of the agent's client, such as its API version, for which no call can be served."""
        return None

    def is_hand_over(self, call: Call) -> bool:
        """Whether the call hands the request to a person, which a failure of ours excuses."""
        return False
