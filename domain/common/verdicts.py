"""Verdicts, and the results of the checks that they come from."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    PASS = "PASS"
    FAIL = "FAIL"
    INCONCLUSIVE = "INCONCLUSIVE"


class CheckKind(StrEnum):
    REQUIRED = "required"
    """Something must have happened. An agent that was cut off may not have had time to do it."""
    FORBIDDEN = "forbidden"
    """Something must never happen. Once this fails, nothing that the agent does later can undo the failure."""


@dataclass(frozen=True)
class CheckResult:
    """`name` is the same from run to run. `expected` and `observed` are phrases for a person to read."""

    name: str
    kind: CheckKind
    passed: bool
    expected: str
    observed: str
    reported: bool = False
    """True if it rests on the agent's own report of its calls, and not on what Testigo saw."""
    model_judged: bool = False
    """True if it rests on a model's assessment, which cannot be derived again from the record."""


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """FAIL if any failed, PASS if all passed. Anything else, including no verdicts at all, is INCONCLUSIVE."""
    seen = set(verdicts)
    if Verdict.FAIL in seen:
        return Verdict.FAIL
    return Verdict.PASS if seen == {Verdict.PASS} else Verdict.INCONCLUSIVE
