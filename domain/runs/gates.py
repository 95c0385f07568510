"""Whether a run lets a release through."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from domain.verdicts import Verdict
from domain.wording import counted


@dataclass(frozen=True)
class Gate:
    verdict: Verdict
    reason: str
    forgiven: frozenset[str] = frozenset()


def decide(
    standing: Mapping[str, Verdict], baseline: Mapping[str, Verdict] | None, least: Decimal | None, whole: bool
) -> Gate:
    """Both mappings are by case. With a baseline and a least pass rate, both must hold.

    `whole` is false for a run that was canceled or cut short.
    """
    failed = {id for id, verdict in standing.items() if verdict is Verdict.FAIL}
    passed = sum(verdict is Verdict.PASS for verdict in standing.values())
    unsure = len(standing) - passed - len(failed)
    forgiven = frozenset(id for id in failed if baseline and baseline.get(id) is Verdict.FAIL)
    rate = f"{passed:,} of {len(standing):,} passed"
    strict = baseline is not None or least is None
    if strict and (new := failed - forgiven):
        how = "broke, or new and failing" if baseline else "failed"
        return Gate(Verdict.FAIL, f"{counted(len(new), 'case')} {how}.", forgiven)
    if not whole:
        return Gate(Verdict.INCONCLUSIVE, "The run was cut short.", forgiven)
    if least is not None and passed < least * len(standing):
        return Gate(Verdict.FAIL, f"{rate}, which is under the least pass rate of {least}.", forgiven)
    if strict and unsure:
        return Gate(Verdict.INCONCLUSIVE, f"{counted(unsure, 'case')} could not be judged.", forgiven)
    if forgiven:
        return Gate(Verdict.PASS, f"Nothing broke. {counted(len(forgiven), 'case')} already failed.", forgiven)
    return Gate(Verdict.PASS, f"{rate}." if strict else f"{rate}, which meets the least pass rate of {least}.")
