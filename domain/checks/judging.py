"""Turns reply checks and state checks into results. A judge takes a check, its subject and an `Excerpts`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from domain.checks.excerpts import Excerpts
from domain.checks.folding import fold, is_about_typography
from domain.checks.registry import Check, CheckTypes
from domain.common.verdicts import CheckKind, CheckResult


@dataclass(frozen=True)
class Finding:
    holds: bool | None
    """None fails both the check and its `not-` form."""
    observed: str


class CannotCheck(Exception):
    """The check cannot be made, so neither of its forms passes. The text says why."""


def results_of(
    checks: Sequence[Check], types: CheckTypes, subject: object, prefix: str, scrub: Callable[[str], str]
) -> tuple[CheckResult, ...]:
    show = Excerpts(scrub)
    named = zip(unique_names(checks), checks, strict=True)
    return tuple(_result(prefix + name, check, types, subject, show) for name, check in named)


def folds(check: Check, value: Any) -> bool:
    """Whether this value of the check is compared as a reader sees it, and not character for character."""
    return not (check.get("exact") or (isinstance(value, str) and is_about_typography(value)))


def folding_for(check: Check) -> Callable[[str], str]:
    return fold if folds(check, check["value"]) else str


def _result(name: str, check: Check, types: CheckTypes, subject: object, show: Excerpts) -> CheckResult:
    expected, passed = str(check.get("type")), False
    try:
        kind = types[check["type"]]
        expected = _expectation(kind.expects, check, show) + _manner(check)
        finding = kind.judge(check, subject, show)
        passed, observed = finding.holds is not None and finding.holds != kind.is_negated, finding.observed
    except CannotCheck as reason:
        observed = str(reason)
    except Exception as error:  # One check that breaks must not cost the attempt its other results.
        observed = f"the check could not be made ({type(error).__name__})"
    return CheckResult(name, CheckKind.REQUIRED, passed, show.final(expected), show.final(observed))


def _manner(check: Check) -> str:
    if check.get("tolerance"):
        return f" ± {check['tolerance']}"
    return ", character for character" if check.get("exact") else ""


def _expectation(phrase: str, check: Check, show: Excerpts) -> str:
    always, _, with_value = phrase.removesuffix("]").partition(" [")
    if "value" not in check:
        return always.format(path=check.get("path"))
    return f"{always} {with_value}".rstrip().format(path=check.get("path"), value=show.value(check["value"]))


def unique_names(checks: Sequence[Check]) -> Iterator[str]:
    taken: set[str] = set()
    for check in checks:
        name = stem = str(check.get("name") or check.get("type"))
        number = 1
        while name in taken:
            number += 1
            name = f"{stem} #{number}"
        taken.add(name)
        yield name
