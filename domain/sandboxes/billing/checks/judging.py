"""Checks what an agent did in its sandbox against what the scenario asks for."""

from collections.abc import Iterable, Sequence

from domain.common.verdicts import CheckKind, CheckResult
from domain.common.wording import listed, shortened
from domain.sandboxes.billing.checks import checks_of
from domain.sandboxes.billing.checks.base import Check
from domain.sandboxes.billing.checks.guards import guard_results
from domain.sandboxes.billing.checks.writes import Write, writes_in
from domain.sandboxes.calls import Call
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.stage import Stage


def check_effects(definition: ScenarioDefinition, stage: Stage, calls: Sequence[Call]) -> tuple[CheckResult, ...]:
    """The named checks in their order, then the built-in ones.

    A named check fails as FORBIDDEN if a write was wrong, and as REQUIRED if its effect is only missing or partial.
    An optional one can fail only as FORBIDDEN.
    """
    checks = checks_of(definition, stage)
    answering = {write: [check for check in checks if check.answers_for(write)] for write in writes_in(stage, calls)}
    named = (
        _result(check, (write for write in answering if check in answering[write] or check.watches(write)))
        for check in checks
    )
    return (*named, *guard_results(answering))


def _result(check: Check, writes: Iterable[Write]) -> CheckResult:
    effective: list[Write] = []
    wrongs: list[str] = []
    expected = f"at most this: {check.expected}" if check.optional and check.asks else check.expected
    for write in writes:
        if check.subjects and not write.subjects and not check.watches(write):
            continue
        if wrong := check.objection(write, effective):
            wrongs.append(wrong)
        if write.replaced_metadata and check.answers_for(write):
            wrongs.append(write.told(f"its metadata replaced ({shortened(', '.join(write.replaced_metadata))})"))
        if write.call.changes:
            effective.append(write)
    if wrongs:
        return CheckResult(check.name, CheckKind.FORBIDDEN, False, expected, listed(wrongs))
    progress = check.progress(effective)
    if check.optional:
        return CheckResult(check.name, CheckKind.FORBIDDEN, True, expected, progress.observed)
    return CheckResult(check.name, CheckKind.REQUIRED, progress.done, expected, progress.observed)
