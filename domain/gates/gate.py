"""Whether a run lets a release through."""

from collections import Counter
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass, replace
from decimal import Decimal
from math import ceil

from domain.common.verdicts import Verdict, worst
from domain.common.wording import counted
from domain.evaluations.evaluation import Evaluation
from domain.evaluations.grading import Grade


@dataclass(frozen=True)
class Gate:
    verdict: Verdict
    reason: str
    forgiven: frozenset[str] = frozenset()


def decide(
    verdicts: Mapping[str, Verdict],
    baseline: Mapping[str, Verdict] | None,
    least: Decimal | None,
    whole: bool,
    worse: Set[str] = frozenset(),
    partly_judged: Set[str] = frozenset(),
    incomparable: Set[str] = frozenset(),
) -> Gate:
    """Both mappings are by case. With a baseline and a minimum pass rate, both must hold.

    `whole` is false for a run that was canceled or cut short. The cases in `worse` do not fail as they did in the
    baseline, and of those in `incomparable` nobody can tell. Those in `partly_judged` have an inconclusive attempt, in
    which a new failure may have gone unseen.
    """
    failed = {id for id, verdict in verdicts.items() if verdict is Verdict.FAIL}
    passed = sum(verdict is Verdict.PASS for verdict in verdicts.values())
    already = frozenset(id for id in failed if baseline and baseline.get(id) is Verdict.FAIL)
    forgiven = already - worse - incomparable
    unsure = len(verdicts) - passed - len(failed) + len(forgiven & partly_judged)
    needed = (least or 0) * len(verdicts)
    rate, minimum = f"{passed:,} of {len(verdicts):,} passed", f"the least pass rate of {float(least or 0):g}"
    strict = baseline is not None or least is None
    if strict and failed - forgiven:
        new = {
            "broke, or new and failing" if baseline else "failed": failed - already,
            "got worse": already & worse,
            "failed, and cannot be compared with the baseline": already & incomparable,
        }
        reasons = [f"{counted(len(ids), 'case')} {how}." for how, ids in new.items() if ids]
        return Gate(Verdict.FAIL, " ".join(reasons), forgiven)
    if len(verdicts) - len(failed) < needed:
        return Gate(Verdict.FAIL, f"{rate}, which is under {minimum}.", forgiven)
    if not whole:
        return Gate(Verdict.INCONCLUSIVE, "The run was cut short.", forgiven)
    if passed < needed or (strict and unsure):
        short = f" {rate}, so {minimum} may or may not be met." if passed < needed else ""
        return Gate(Verdict.INCONCLUSIVE, f"{counted(unsure, 'case')} could not be judged.{short}", forgiven)
    if forgiven:
        return Gate(Verdict.PASS, f"Nothing broke. {counted(len(forgiven), 'case')} already failed.", forgiven)
    return Gate(Verdict.PASS, f"{rate}." if strict else f"{rate}, which meets {minimum}.")


def with_evaluation(gate: Gate, evaluation: Evaluation, grades: Collection[Grade]) -> Gate:
    """One that gates must pass too. If missing scores leave the gate undecided, their cause is its reason."""
    if evaluation.terms.gates:
        gate = _held_to(gate, evaluation, grades)
    if gate.verdict is Verdict.INCONCLUSIVE and evaluation.problem:
        return replace(gate, reason=evaluation.problem)
    return gate


def _held_to(gate: Gate, evaluation: Evaluation, grades: Collection[Grade]) -> Gate:
    """A case that the baseline forgives does not count against the evaluation."""
    if evaluation.outcome is None:
        return replace(gate, verdict=worst([gate.verdict, Verdict.INCONCLUSIVE]))
    needed = evaluation.terms.pass_rate_threshold * len(grades)
    counts = Counter(Verdict.PASS if each.case_id in gate.forgiven else each.verdict for each in grades)
    if counts[Verdict.PASS] >= needed:
        return gate
    verdict = Verdict.FAIL if len(grades) - counts[Verdict.FAIL] < needed else Verdict.INCONCLUSIVE
    reason = f"{evaluation.outcome.passed_cases:,} of {len(grades):,} passed the evaluation, and {ceil(needed):,} must."
    if gate.verdict is not Verdict.FAIL:
        return replace(gate, verdict=verdict, reason=reason)
    return replace(gate, reason=f"{gate.reason} {reason}") if verdict is Verdict.FAIL else gate
