from decimal import Decimal

import pytest

from domain.runs.gates import decide
from domain.runs.statistics import mcnemar
from domain.verdicts import Verdict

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
        ("PIIIIIIIII", None, "0.5", "F"),
        ("PF", "PF", "0.9", "F"),
        ("PF", "PP", "0.1", "F"),
        ("PF", "", "0.1", "F"),
    ],
)
def test_only_what_already_failed_is_forgiven(head, base, least, gate):
    assert decide(cases(head), cases(base), least and Decimal(least), whole=True).verdict is VERDICTS[gate]


def test_a_run_that_was_cut_short_never_passes():
    assert decide(cases("PP"), None, Decimal(0), whole=False).verdict is Verdict.INCONCLUSIVE


@pytest.mark.parametrize(
    ("worse", "better", "p"), [(0, 0, 1), (5, 0, 2 / 32), (0, 6, 2 / 64), (8, 2, 112 / 1024), (3000, 3000, 1)]
)
def test_mcnemar_is_the_two_sided_binomial_tail(worse, better, p):
    assert mcnemar(worse, better) == pytest.approx(p)
