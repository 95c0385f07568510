"""What a run's verdicts say about the agent's reliability."""

from collections.abc import Iterable, Sequence
from math import comb, sqrt
from statistics import NormalDist
from typing import NamedTuple

SIGNIFICANCE = 0.05
_Z_95 = 1.959964


class Attempts(NamedTuple):
    """The attempts of one case in one run. `judged` does not count those that were inconclusive."""

    passed: int
    judged: int


def wilson(passed: int, total: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a pass rate."""
    rate, spread = passed / total, _Z_95**2 / total
    middle = (rate + spread / 2) / (1 + spread)
    half = sqrt(rate * (1 - rate) * spread + spread**2 / 4) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)


def pass_k(passes_by_case: Sequence[int], attempts: int, k: int) -> float:
    """The chance that k attempts of a case all pass, averaged over the cases."""
    return sum(comb(passes, k) for passes in passes_by_case) / (comb(attempts, k) * len(passes_by_case))


def mcnemar(worse: int, better: int) -> float:
    """The exact two-sided p-value: how often chance alone would split the cases that changed so unevenly."""
    changed, ways, tail = worse + better, 1, 0
    for k in range(min(worse, better) + 1):
        tail += ways
        ways = ways * (changed - k) // (k + 1)
    return min(1.0, 2 * tail / (1 << changed))


def chance_of_fall(cases: Iterable[tuple[Attempts, Attempts]]) -> float:
    """The p-value of a fall in the pass rate from one run to the next, given each case's attempts in both.

    This is the one-sided Cochran-Mantel-Haenszel test, with a continuity correction. Each case is compared only with
    itself, so it does not matter that some are harder than others.
    """
    shortfall = variance = 0.0
    for before, after in cases:
        if before.judged and after.judged:
            judged, passed = before.judged + after.judged, before.passed + after.passed
            shortfall += passed * after.judged / judged - after.passed
            variance += before.judged * after.judged * passed * (judged - passed) / (judged**2 * (judged - 1))
    return NormalDist().cdf((0.5 - shortfall) / sqrt(variance)) if variance else 1.0
