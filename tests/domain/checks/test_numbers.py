from fractions import Fraction

import pytest

from domain.checks import check_reply, parse_checks
from domain.checks.numbers import numbers_in
from domain.common.errors import Invalid
from infrastructure.files.case_files import read_cases

TEXTS = {
    "It is 25.": "25",
    "$1,250.50": "1250.5",
    "1.250,50 €": "1250.5",
    "1 250, 1\u202f250,5 or CHF 1'250.50": "1250 1250.5 1250.5",
    "₹1,25,000 and 1.000.000": "125000 1000000",
    "-5, \u22125, \u2212 5, \u20135, -$5, $-5, USD-5, (-5), -**5**, minus 5": "-5 -5 -5 -5 -5 -5 -5 -5 -5 -5",
    "- 5 items, a total\u20146, 10 minus 7": "5 6 10 7",
    "5-10 days, 5\u201310, $5-$10, 5%-10%, 5€-10€": "5 10 5 10 5 10 5 10 5 10",
    "2024-05-12, 12/05/2024, 12.05.2024, 10:30, 1/2, 2024-05, 415-555-2671": "",
    "A25 ORD-25 ch_25 v1.2 1.2.3 007 25ab3 https://example.com/25 10² 5½ 2^8": "",
    "#1042, 25kg, a 30-day trial, USD25, **7**, _8_, 共9元, ２５, ٢٥": "1042 25 30 25 7 8 9 25 25",
    "1,2,3 and 4, 5 and [6,7] and 1.5,2.5": "1 2 3 4 5 6 7 1.5 2.5",
    "1. Pay 30\n2. Wait": "30",
    "25. That is all.": "25",
    "5 million, $5m, 5m, 2.5k, 3 mil, 1e3": "5000000 5000000 5 2500 3000 1000",
    "in 2024 250 came; 5\t250; B12 250": "2024 250 5 250 250",
    ".5 or 0.125 or 0,125": "0.5 0.125 0.125",
    "1,250": "1250",
    "1.250 €": "1250",
    "1.250": "1.25 1250",
    "$3.499": "3.499 3499",
    "1.250 or 2.5": "1.25 2.5",
    "1,250 o 2,5": "1.25 2.5",
    "9" * 5000: "",
}


def passes(reply, **check):
    forms = parse_checks([{"type": "number", **check}, {"type": "not-number", **check}], "checks")
    has, lacks = (result.passed for result in check_reply(forms, reply, 1))
    assert has != lacks
    return has


@pytest.mark.parametrize("text", TEXTS, ids=lambda text: text[:30])
def test_the_numbers_of_a_text(text):
    assert [value for _, values in numbers_in(text) for value in values] == list(map(Fraction, TEXTS[text].split()))


def test_a_number_is_not_found_in_another():
    assert not any(passes(reply, value=5) for reply in ("25", "-5", "5.5", "0.5", "5,000", "5 000", "1,5", "none"))


def test_the_tolerance_is_exact_and_includes_its_ends():
    assert passes("0.4", value=0.3, tolerance=0.1)
    assert not passes("0.41", value=0.3, tolerance=0.1)


def test_a_number_with_two_readings_passes_neither_form_unless_they_agree():
    for value in (1.25, 1250):
        forms = parse_checks([{"type": "number", "value": value}, {"type": "not-number", "value": value}], "checks")
        assert all(not each.passed and "decimal_mark" in each.observed for each in check_reply(forms, "It is 1.250", 1))
    assert passes("1.250, so 1250", value=1250) and not passes("1.250", value=7)


def test_a_decimal_mark_leaves_one_reading():
    assert passes("1,250", value=1.25, decimal_mark=",")
    assert not passes("1.250", value=1250, decimal_mark=".")
    assert passes("1,2", value=2, decimal_mark=".")
    assert not passes("1.250,50", value=1.25, decimal_mark=".")


@pytest.mark.parametrize(
    "check", [{"value": "1,250"}, {"value": True}, {"value": 1, "tolerance": -1}, {"value": 1, "decimal_mark": ";"}]
)
def test_a_check_that_is_unclear_is_refused(check):
    with pytest.raises(Invalid, match=list(check)[-1]):
        parse_checks([{"type": "number", **check}], "checks")


def test_a_cell_has_a_number_and_may_have_a_tolerance(tmp_path):
    (tmp_path / "cases.csv").write_text("input,number,not-number\nTotal?,19.99 ± 0.01,-5\n")
    (row,) = read_cases(tmp_path / "cases.csv")
    assert row.given["design"]["turns"][0]["checks"] == [
        {"type": "number", "value": 19.99, "tolerance": 0.01},
        {"type": "not-number", "value": -5},
    ]
