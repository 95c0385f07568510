"""The attempts that did not pass, grouped so that repeats with the same result are shown once."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from domain.common.verdicts import Verdict
from domain.sandboxes.calls import CallOutcome
from interface.views.run_shapes import AttemptDetail, Check, ReportedCall, SandboxCall, ScenarioReport

_OUTCOMES = {
    CallOutcome.SERVED: "done",
    CallOutcome.REFUSED: "refused",
    CallOutcome.REPLAYED: "earlier answer replayed",
    CallOutcome.FAULTED: "met the planned fault",
    CallOutcome.UNSUPPORTED: "not supported by the sandbox",
    CallOutcome.LATE: "came after the sandbox closed",
    CallOutcome.OVER_LIMIT: "over the sandbox's limit",
    CallOutcome.ERROR: "error in the sandbox",
    CallOutcome.FORWARDED: "forwarded, with no answer recorded",
}


@dataclass(frozen=True)
class Write:
    request: str
    params: str
    result: str


@dataclass(frozen=True)
class Finding:
    """Attempts of one case with the same reason and failed checks. The first stands for them all."""

    case: ScenarioReport
    attempts: list[AttemptDetail]

    @property
    def attempt(self) -> AttemptDetail:
        return self.attempts[0]

    @property
    def failed_checks(self) -> list[Check]:
        return [check for check in self.attempt.checks if not check.passed]

    @property
    def reported_calls(self) -> list[str]:
        return reported_calls(self.attempt)

    @property
    def writes(self) -> list[Write]:
        earlier = [
            write
            for each in self.attempt.earlier_tries
            for write in _writes(each.sandbox_calls, f", in interrupted try {each.try_no}")
        ]
        return earlier + _writes(self.attempt.sandbox_calls)


def findings(cases: Iterable[ScenarioReport], verdict: Verdict) -> list[Finding]:
    found = []
    for case in cases:
        alike: defaultdict[Hashable, list[AttemptDetail]] = defaultdict(list)
        for attempt in case.attempts:
            if attempt.outcome == verdict:
                failed = tuple(check for check in attempt.checks if not check.passed)
                alike[attempt.outcome_reason, failed, attempt.erased].append(attempt)
        found += [Finding(case, attempts) for attempts in alike.values()]
    return found


def tool_calls(attempt: AttemptDetail) -> list[str]:
    """The last try's calls to the tools of a team's world, in order."""
    return [
        f"{call.tool}({_named(call.params)}): {_OUTCOMES[call.outcome]}" for call in attempt.sandbox_calls if call.tool
    ]


def reported_calls(attempt: AttemptDetail) -> list[str]:
    """The calls that the agent said it made in the last try, in order."""
    return [_reported(call) for turn in attempt.transcript for call in turn.reported_calls or ()]


def _reported(call: ReportedCall) -> str:
    if isinstance(call.arguments, dict):
        arguments = _named(call.arguments)
    else:
        arguments = "…" if call.arguments is None else call.arguments
    return f"{call.name}({arguments})" + (": ended in an error" if call.failed else "")


def _named(arguments: dict[str, Any]) -> str:
    return ", ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in arguments.items())


def _writes(calls: list[SandboxCall], note: str = "") -> list[Write]:
    return [
        Write(
            call.tool or f"{call.method} {call.path}",
            _named(call.params)
            if call.tool
            else "  ".join(field for name, value in call.params.items() for field in _fields(name, value)),
            f"{call.status}, {_OUTCOMES[call.outcome]}{note}",
        )
        for call in calls
        if call.write
    ]


def _fields(name: str, value: object) -> Iterator[str]:
    """As the agent sent them: `items[0][price]=price_1`."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _fields(f"{name}[{key}]", inner)
    else:
        yield f"{name}={value}"
