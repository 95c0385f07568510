import csv
from io import StringIO

from domain.common.verdicts import Verdict
from interface.reports.run_csv import run_csv
from tests.interface.reports.samples import CHECKPOINT, attempt, case, check, export, turn


def rows(*cases):
    return list(csv.DictReader(StringIO(run_csv(export(*cases)).decode(), newline="")))


def test_each_attempt_is_a_row_that_carries_the_checkpoint():
    passed, failed = rows(case("Refund", attempt(), attempt(Verdict.FAIL)))
    assert (passed["verdict"], passed["scenario_verdict"], passed["failed_checks"]) == ("PASS", "FAIL", "")
    assert failed.items() >= {
        ("attempt_no", "2"),
        ("verdict", "FAIL"),
        ("reason", "The refund was too large."),
        ("reply", "Done, I have refunded your order."),
        ("failed_checks", "refund_amount"),
        ("expected", "one refund of €30.00"),
        ("observed", "one refund of €90.00"),
    }
    assert passed["checkpoint"] == failed["checkpoint"] == CHECKPOINT


def test_several_failed_checks_pair_up_by_number():
    checks = [check("a", "1", "2"), check("fine", passed=True), check("b", "3", "4")]
    (row,) = rows(case("Refund", attempt(Verdict.FAIL, checks=checks)))
    assert (row["failed_checks"], row["expected"], row["observed"]) == ("[1] a\n[2] b", "[1] 1\n[2] 3", "[1] 2\n[2] 4")


def test_a_case_that_never_started_keeps_its_row():
    (row,) = rows(case("Waiting"))
    assert (row["name"], row["verdict"], row["checkpoint"]) == ("Waiting", "", CHECKPOINT)


def test_a_reply_is_inert_and_fits_a_spreadsheets_cell():
    (row,) = rows(case("Long", attempt(transcript=[turn(reply="=" + "🚀" * 999_999)])))
    assert row["reply"].startswith("'=🚀")
    assert row["reply"].endswith("🚀… [cut: 1,000,000 characters in all]")
    assert len(row["reply"].encode("utf-16-le")) // 2 <= 32_767
