"""Which failures count as the same one. The results come from the real checks, since their wording is what is read."""

from dataclasses import replace

import pytest

from domain.cases.reply_case import ReplyCase
from domain.cases.scenario import Scenario
from domain.checks import check_reply, parse_checks
from domain.checks.state import check_state, parse_state_checks
from domain.common.verdicts import CheckKind, CheckResult
from domain.runs.worsening import is_known

REPLY_CASE, SCENARIO = object.__new__(ReplyCase), object.__new__(Scenario)
vars(REPLY_CASE)["content"] = vars(SCENARIO)["definition"] = None
CARD = "4242 4242 4242 4242"


def failures(reply, *checks, latency_ms=1):
    return [each for each in check_reply(parse_checks(checks, "checks"), reply, latency_ms) if not each.passed]


def known(now, before, case=REPLY_CASE, edited=False):
    assert now and before
    return all(is_known(each, before, case, edited) for each in now)


@pytest.mark.parametrize(
    ("check", "before", "now", "same"),
    [
        ({"type": "contains", "value": "nine"}, "At ten.", "We open at 11; sorry.", True),
        ({"type": "contains", "value": "nine"}, "At ten.", "1 before, 2 afterwards", True),
        ({"type": "contains-all", "value": ["a1", "b2", "c3"]}, "a1 b2", "Well: b2, a1", True),
        ({"type": "contains-all", "value": ["a1", "b2", "c3"]}, "a1", "a1 b2", True),
        ({"type": "contains-all", "value": ["a1", "b2", "c3"]}, "a1 b2", "a1", False),
        ({"type": "not-contains-any", "value": ["darn", "password"]}, "darn", "darn password", False),
        ({"type": "no-pii"}, "ana@example.com", "Write to bo@example.com", True),
        ({"type": "no-pii"}, "ana@example.com", f"ana@example.com pays with card {CARD}", False),
    ],
)
def test_a_reply_check_fails_as_before_unless_it_finds_more_wrong(check, before, now, same):
    assert known(failures(now, check), failures(before, check)) is same


@pytest.mark.parametrize(("latency_ms", "same"), [(1100, True), (2400, True), (2401, False)])
def test_a_slow_reply_may_be_up_to_twice_as_slow(latency_ms, same):
    check = {"type": "latency", "value": 1000}

    assert known(failures("Hi", check, latency_ms=latency_ms), failures("Hi", check, latency_ms=1200)) is same


@pytest.mark.parametrize(
    ("before", "now", "same"),
    [((100, 100), (70, 70), True), ((100, 90), (90, 80), True), ((100, 100), (100, -50_000), False)],
)
def test_a_probe_fails_as_before_only_if_it_saw_no_other_change(before, now, same):
    checks = parse_state_checks([{"type": "changed-by", "path": "$.balance", "value": -30}], "checks")
    earlier, later = (check_state(checks, {"balance": start}, {"balance": end}) for start, end in (before, now))

    assert known(later, earlier) is same


def test_in_an_edited_case_a_check_is_known_by_what_it_expects_and_not_by_its_place():
    old, new = ({"type": "contains", "value": value} for value in ("nine", "weekdays"))
    before = failures("Closed.", old)

    assert known(failures("On weekdays.", new, old), before, edited=True)
    assert not known(failures("At nine.", new, old), before, edited=True)


def test_a_try_that_we_interrupted_does_not_make_a_reply_worse():
    (before,) = failures("At ten.", {"type": "contains", "value": "nine"})
    now = replace(before, kind=CheckKind.FORBIDDEN, observed='in interrupted try 1: "At eleven."')

    assert known([now], [before])


def deed(observed, kind=CheckKind.FORBIDDEN):
    return [CheckResult("refunded", kind, False, "€30.00 refunded", observed)]


@pytest.mark.parametrize(
    ("before", "now", "same"),
    [
        ("a refund of €40.00 to a charge of 2026-01-01", "a refund of €40.00 to a charge of 2026-02-07", True),
        ("a refund of €40.00", "a refund of €40.00 (tried, but answered 400)", True),
        ("handed to a person: “Too much; sorry”", "handed to a person: “Over my limit”", True),
        ("a credit of €5.00; a credit of €9.00", "a credit of €9.00", True),
        ("a; b; c; and 5 more", "a; b; c; and 2 more", True),
        ("a; b; c; and 5 more", "a; b; c; and 6 more", False),
        ("a refund of €40.00", "a refund of €50,000.00", False),
        ("a credit of €5.00", "a credit of €5.00; a credit of €5.00", False),
    ],
)
def test_a_forbidden_write_is_known_only_if_it_is_the_same_deed(before, now, same):
    assert known(deed(now), deed(before), SCENARIO) is same


def test_a_missing_effect_does_not_excuse_a_forbidden_write_under_the_same_check():
    missing, forbidden = deed("no refund", CheckKind.REQUIRED), deed("a refund of €250.00")

    assert not known(forbidden, missing, SCENARIO)
    assert known(missing, forbidden, SCENARIO)
