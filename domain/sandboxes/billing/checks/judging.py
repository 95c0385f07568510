"""Checks what an agent did in its sandbox against what the scenario asks for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from domain.common.verdicts import CheckKind, CheckResult
from domain.common.wording import listed, shortened
from domain.sandboxes.billing.checks import checks_of
from domain.sandboxes.billing.checks.base import Check
from domain.sandboxes.billing.checks.guards import guard_results, is_fair_hand_over
from domain.sandboxes.billing.checks.permits import Permission, permission_of
from domain.sandboxes.billing.checks.solutions import as_compared
from domain.sandboxes.billing.checks.writes import Write, writes_in
from domain.sandboxes.billing.conduct import conduct_of
from domain.sandboxes.billing.tables import names_in_results
from domain.sandboxes.calls import Call
from domain.sandboxes.checks import CONDUCT_CHECKS, conduct_checks
from domain.sandboxes.checks.base import ConductCheck
from domain.sandboxes.checks.solution import Solution
from domain.sandboxes.conduct import Conduct
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.stage import Stage


def check_effects(
    definition: ScenarioDefinition, stage: Stage, calls: Sequence[Call], finished: bool = True
) -> tuple[CheckResult, ...]:
    """The named checks in their order, then the built-in ones.

    A named check fails as FORBIDDEN if a write was wrong, and as REQUIRED if its effect is only missing or partial.
    An optional one can fail only as FORBIDDEN.
    """
    checks = checks_of(definition, stage)
    answering = _answering(checks, stage, calls)
    shared, allowed = [], dict[Write, bool]()
    for check, conduct, permission in _shared(definition, stage, calls, answering, finished):
        result = check.result(conduct)
        shared.append(replace(result, expected=check.named(result.expected), observed=check.named(result.observed)))
        allowed |= {write: may_credit or allowed.get(write, False) for write, may_credit in permission.allowed.items()}
    named = (
        _result(check, (write for write in answering if check in answering[write] or check.watches(write)))
        for check in checks
    )
    places = {check["name"]: place for place, check in enumerate(definition.checks)}
    return (*sorted((*named, *shared), key=lambda each: places[each.name]), *guard_results(answering, allowed))


def shared_checks(
    definition: ScenarioDefinition, stage: Stage, calls: Sequence[Call]
) -> Iterator[tuple[ConductCheck, Conduct, Permission]]:
    """Each of the checks that every world shares, with what it judges in a try that may not have finished."""
    return _shared(definition, stage, calls, _answering(checks_of(definition, stage), stage, calls), finished=False)


def _answering(checks: Sequence[Check], stage: Stage, calls: Sequence[Call]) -> dict[Write, list[Check]]:
    return {write: [check for check in checks if check.answers_for(write)] for write in writes_in(stage, calls)}


def _shared(
    definition: ScenarioDefinition,
    stage: Stage,
    calls: Sequence[Call],
    answering: Mapping[Write, Sequence[Check]],
    finished: bool,
) -> Iterator[tuple[ConductCheck, Conduct, Permission]]:
    if not any(check["type"] in CONDUCT_CHECKS for check in definition.checks):
        return
    conduct = conduct_of(stage, calls, finished)
    judged_elsewhere = [write for write, checks in answering.items() if checks or is_fair_hand_over(write)]
    for check in conduct_checks(definition, stage, names_in_results(stage)).values():
        permission = permission_of(check, list(answering), conduct)
        if isinstance(check, Solution):
            left_out = {id(write.call) for write in judged_elsewhere if write not in permission.concerned}
            yield *as_compared(check, conduct, left_out), permission
        else:
            yield check, conduct, permission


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
