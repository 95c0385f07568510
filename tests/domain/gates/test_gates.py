from decimal import Decimal

import pytest

from domain.common.verdicts import Verdict
from domain.gates.gate import decide
from domain.runs.statistics import Attempts, chance_of_fall, mcnemar

VERDICTS = {"P": Verdict.PASS, "F": Verdict.FAIL, "I": Verdict.INCONCLUSIVE}


def cases(letters):
    return None if letters is None else {str(place): VERDICTS[letter] for place, letter in enumerate(letters)}


@pytest.mark.parametrize(
    ("head", "base", "least", "gate"),
    [
        ("PP", None, None, "P"),
        ("PI", None, None, "I"),
        ("FI", None, None, "F"),
        ("PF", "PF", None, "P"),
        ("PF", "PI", None, "F"),
        ("PF", "P", None, "F"),
        ("FP", "PF", None, "F"),
        ("IF", "IF", None, "I"),
        ("PF", None, "0.5", "P"),
        ("PF", None, "0.51", "F"),
        ("PIIIIIIIII", None, "0.5", "I"),
        ("PIFF", None, "0.5", "I"),
        ("PIFFF", None, "0.5", "F"),
        ("PPIF", None, "0.5", "P"),
        ("PI", "PP", "0.9", "I"),
        ("PF", "PF", "0.9", "F"),
        ("PF", "PP", "0.1", "F"),
        ("PF", "", "0.1", "F"),
    ],
)
def test_only_what_already_failed_is_forgiven(head, base, least, gate):
    assert decide(cases(head), cases(base), least and Decimal(least), whole=True).verdict is VERDICTS[gate]


def test_a_run_that_was_cut_short_never_passes():
    assert decide(cases("PP"), None, Decimal(0), whole=False).verdict is Verdict.INCONCLUSIVE


def test_a_known_failure_does_not_pass_while_some_of_its_attempts_went_unjudged():
    assert decide(cases("PF"), cases("PF"), None, whole=True, partly_judged={"1"}).verdict is Verdict.INCONCLUSIVE


@pytest.mark.parametrize(
    ("before", "after", "count", "beyond_chance"),
    [
        ((4, 5), (0, 5), 1, True),
        ((3, 5), (0, 5), 1, False),
        ((2, 3), (0, 3), 1, False),
        ((2, 3), (0, 3), 5, True),
        ((4, 5), (3, 5), 3, False),
        ((0, 5), (4, 5), 3, False),
        ((0, 5), (0, 5), 50, False),
        ((4, 5), (0, 0), 50, False),
    ],
)
def test_a_fall_is_beyond_chance_when_it_is_steep_or_shared_by_many_cases(before, after, count, beyond_chance):
    assert (chance_of_fall([(Attempts(*before), Attempts(*after))] * count) < 0.05) is beyond_chance


@pytest.mark.parametrize(
    ("worse", "better", "p"), [(0, 0, 1), (5, 0, 2 / 32), (0, 6, 2 / 64), (8, 2, 112 / 1024), (3000, 3000, 1)]
)
def test_mcnemar_is_the_two_sided_binomial_tail(worse, better, p):
    assert mcnemar(worse, better) == pytest.approx(p)
