"""What a run needs to know of any case, whatever its kind."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from domain.agents.conversation import is_blank
from domain.cases.design import Design
from domain.checks.conversation import check_in_turn, needs_reply, over_conversation
from domain.checks.registry import Check
from domain.checks.state import check_state
from domain.common.aggregates import Resource
from domain.common.events import ERASED
from domain.common.json_values import read_json
from domain.common.verdicts import CheckResult
from domain.sandboxes.calls import Call
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.placeholders import filled_check
from domain.sandboxes.sandbox import Sandbox
from domain.sandboxes.simulated_user import SimulatedUser
from domain.sandboxes.stage import Stage
from domain.sandboxes.world import World

Scrub = Callable[[str], str]


@dataclass(frozen=True)
class Label:
    """How a case is named in results."""

    name: str = ERASED
    key: str | None = None
    family: str | None = None


class Case(Resource):
    NOUN = "case"
    USES_SANDBOX: ClassVar[bool] = False
    project_id: str

    @property
    def design(self) -> Design | None:
        """Its turns with their checks. None for a case whose turns come from its sandbox, and once erased."""
        return None

    @property
    def description(self) -> str | None:
        """What the case is about, for a reader of its results."""
        return None

    @property
    def language(self) -> str | None:
        return None

    @property
    def tags(self) -> Sequence[str]:
        return ()

    @property
    def variables(self) -> Mapping[str, Any]:
        """Its own values for the placeholders in a request to the agent."""
        return {}

    @property
    @abstractmethod
    def active(self) -> bool: ...

    @property
    @abstractmethod
    def label(self) -> Label: ...

    @property
    @abstractmethod
    def substance(self) -> object:
        """The parts that decide a verdict, or None once erased. Two versions are the same test if these are equal."""

    def follow_library(self, library: Callable[[], Iterable[ScenarioDefinition]]) -> None:
        """Adopts a later release's corrections, if the case is an unedited copy from the library."""

    @property
    def own_world(self) -> str | None:
        """The key of the team's world that the case is set in, if it is."""
        return None

    def stage(self, *, now: int, seed: str, world: World | None = None) -> Stage | None:
        """Sets up the sandbox for one try. None for a case that has no sandbox. `world` is for `own_world`."""
        return None

    @property
    @abstractmethod
    def turn_count(self) -> int:
        """Of its script. With a simulated customer there is none, and each try has its own number of turns."""

    @property
    def user(self) -> SimulatedUser | None:
        """Its simulated customer, if it has one in place of a script."""
        return self.design.user if self.design else None

    @property
    def conversation_checks(self) -> Sequence[Check]:
        """The reply checks that are about the whole conversation, each with its `turn`."""
        return ()

    @property
    def reported_call_checks(self) -> Sequence[Check]:
        """The checks on the calls that the agent reports. A scenario has none: its sandbox's calls are the evidence."""
        return ()

    @property
    def assessed_checks(self) -> Sequence[Check]:
        """The checks that are made with outside help once the conversation has ended, each with its result's name."""
        return ()

    def type_of_check(self, name: str) -> str | None:
        """The type of the check of this name, among those on the whole conversation and on calls."""
        checks = (*self.conversation_checks, *self.reported_call_checks, *self.assessed_checks)
        return next((check["type"] for check in checks if check["name"] == name), None)

    def checks_reply(self, turn_no: int, turn_count: int | None = None) -> bool:
        """Whether a check cannot be decided without this reply."""
        needed = any(needs_reply(check, turn_no, turn_count or self.turn_count) for check in self.conversation_checks)
        return needed or bool(self._check_reply(turn_no, "", 0, str))

    def check_turn(
        self, turn_no: int, reply: str, latency_ms: int, scrub: Scrub = str, stage: Stage | None = None
    ) -> tuple[CheckResult, ...]:
        """An empty reply is not checked: it would pass every `not-` check by saying nothing.

        `stage` has the ids and dates for the checks' placeholders.
        """
        if is_blank(reply):
            return ()
        results = tuple(self._check_reply(turn_no, reply, latency_ms, scrub))
        if of_whole := self.conversation_checks:
            checks = [filled_check(check, stage, "") if stage else check for check in of_whole]
            last = turn_no if self.user else self.turn_count  # With a simulated customer, any reply may be the last.
            results += check_in_turn(checks, turn_no, last, reply, latency_ms, scrub)
        return results

    def results_of_turns(
        self, answered: Sequence[Sequence[CheckResult]], turn_count: int | None = None
    ) -> Sequence[CheckResult]:
        """From what `check_turn` gave for each answered turn."""
        return over_conversation(self.conversation_checks, answered, turn_count or self.turn_count)

    @abstractmethod
    def _check_reply(self, turn_no: int, reply: str, latency_ms: int, scrub: Scrub) -> Sequence[CheckResult]: ...

    def check_probe(self, before: str, after: str, scrub: Scrub = str) -> tuple[CheckResult, ...]:
        assert self.design and self.design.probe
        return check_state(self.design.probe.checks, read_json(before), read_json(after), scrub=scrub)

    def check_calls(self, sandbox: Sandbox, calls: Sequence[Call], finished: bool) -> Sequence[CheckResult]:
        """Judges the given calls, which are some or all of the sandbox's."""
        return ()

    def check_disclosures(self, sandbox: Sandbox, replies: Sequence[str]) -> Sequence[CheckResult]:
        return ()

    def doubts_about(self, sandbox: Sandbox) -> Iterable[str]:
        return ()
