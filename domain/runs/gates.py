"""Whether a run lets a release through."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from math import ceil

from domain.evaluations.evaluation import Evaluation
from domain.evaluations.grading import Grade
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
        return Gate(Verdict.FAIL, f"{rate}, which is under the least pass rate of {float(least):g}.", forgiven)
    if strict and unsure:
        return Gate(Verdict.INCONCLUSIVE, f"{counted(unsure, 'case')} could not be judged.", forgiven)
    if forgiven:
        return Gate(Verdict.PASS, f"Nothing broke. {counted(len(forgiven), 'case')} already failed.", forgiven)
    return Gate(
        Verdict.PASS, f"{rate}." if strict else f"{rate}, which meets the least pass rate of {float(least or 0):g}."
    )


def with_evaluation(gate: Gate, evaluation: Evaluation, grades: Collection[Grade]) -> Gate:
    """One that gates must pass too. A case that the baseline forgives does not count against it."""
    if gate.verdict is Verdict.FAIL:
        return gate
    if evaluation.outcome is None:
        return replace(gate, verdict=Verdict.INCONCLUSIVE, reason=f"The evaluation failed. {evaluation.error}")
    needed = evaluation.terms.pass_rate_threshold * len(grades)
    standings = Counter(Verdict.PASS if each.case_id in gate.forgiven else each.standing for each in grades)
    if not evaluation.terms.gates or standings[Verdict.PASS] >= needed:
        return gate
    verdict = Verdict.FAIL if len(grades) - standings[Verdict.FAIL] < needed else Verdict.INCONCLUSIVE
    reason = f"{evaluation.outcome.passed_cases:,} of {len(grades):,} passed the evaluation, and {ceil(needed):,} must."
    return replace(gate, verdict=verdict, reason=reason)
