"""What a CI file asks for, once it has been read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from application.runs.ci.programs import Program
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.cases.selection import Selection
from domain.common.wording import counted
from domain.evaluations.evaluators import BUILT_IN, KNOW_THE_EXPECTED
from domain.runs.run import RunOptions

LAST = "last"
MAX_AGENT_LABEL = 50
MAX_EVALUATORS = 200
_MOST_NAMED = 3
_COMPARING = ("equals", "contains", "icontains")


@dataclass(frozen=True, kw_only=True)
class FileTests:
    """What a file tests, whatever its agent."""

    cases: Sequence[Mapping[str, Any]] = ()
    """Each as `domain.cases.drafting.draft` takes it, with a `design`."""
    worlds: Sequence[Mapping[str, Any]] = field(default=(), repr=False)
    """As documents, with their data and code written out."""
    all_scenarios: bool = False
    scenario_keys: Sequence[str] = ()
    scenarios: Sequence[Mapping[str, Any]] = ()
    """The scenarios that the file itself defines, as documents."""
    policies: Sequence[Mapping[str, Any]] = ()
    """Those in files, as documents."""
    policy_keys: Sequence[str] = ()
    """Those of the project."""
    evaluate: bool = False
    evaluators: Sequence[str] = ()
    """The slugs of those that are to evaluate it. By default, every one that can be used."""
    selection: Selection = field(default_factory=Selection)

    @property
    def warnings(self) -> list[str]:
        """What its author may take to be tested, and is not."""
        if self.evaluators:
            return list(self._evaluator_warnings())
        names = [case.get("title") or case["design"]["turns"][0]["input"] for case in self.cases if _is_ignored(case)]
        if self.evaluate or not names:
            return []
        listed = ", ".join(f"'{name[:60]}'" for name in names[:_MOST_NAMED]) + (", …" if names[_MOST_NAMED:] else "")
        return [
            f"The expected_output of {counted(len(names), 'case')} ({listed}) is not compared with the reply, because "
            "a case that has checks is judged by them alone. To compare it, add an `equals` or `contains` check, or "
            "set `evaluate: true`."
        ]

    def _evaluator_warnings(self) -> Iterator[str]:
        comparing = {BUILT_IN[id].slug for id in KNOW_THE_EXPECTED}
        others = {each.slug for each in BUILT_IN.values()} - comparing
        expecting = [
            any(turn.get("expected_output") for turn in case["design"].get("turns", ())) for case in self.cases
        ]
        has_scenarios = self.all_scenarios or self.scenario_keys or self.scenarios
        if comparing.issuperset(self.evaluators) and (has_scenarios or not all(expecting)):
            yield (
                "The chosen evaluators score only cases that have an expected_output, and a case that nothing scores "
                "has not passed the evaluation. Add `checks` to `evaluators`."
            )
        if others.issuperset(self.evaluators) and any(expecting):
            yield "No chosen evaluator compares a reply with its expected_output. Add `comparison` or `similarity`."


@dataclass(frozen=True, kw_only=True)
class FileRun(RunOptions, FileTests):
    file: str
    """The name that the file is known by from run to run."""
    agent_label: str | None = None
    """Which of the file's `agents` this is. They share its cases, and each has earlier runs of its own."""
    protocol: Protocol
    config: ConnectionConfig = field(repr=False)
    program: Program | None = None
    """What the command starts on its own machine. A use case never reads it, and no route takes it."""
    only_failed: str | None = None
    """Names an earlier run. Only the cases that did not pass there are run."""


def label_in_file_name(label: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", label.casefold()))


def _is_ignored(case: Mapping[str, Any]) -> bool:
    """Whether it has an expected output that neither a check nor an evaluation holds the reply to."""
    turns, of_whole = case["design"]["turns"], case["design"].get("checks") or ()
    has_checks = case["design"].get("probe") or of_whole or any(turn.get("checks") for turn in turns)
    return bool(has_checks) and any(turn.get("expected_output") and not _is_checked(turn, of_whole) for turn in turns)


def _is_checked(turn: Mapping[str, Any], of_whole: Sequence[Mapping[str, Any]]) -> bool:
    checks = (*(turn.get("checks") or ()), *of_whole)
    values = [check.get("value") for check in checks if check.get("type") in _COMPARING]
    return turn["expected_output"] in values
