from dataclasses import replace

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.common.money import money
from domain.sandboxes.billing.checks.judging import check_effects
from domain.sandboxes.calls import Call, CallOutcome
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.stage import Stage

CREDIT = "POST customers/<me>/balance_transactions currency=eur amount="
GOODWILL = [{"name": "asked", "type": "credit", "amount": 500}]
NEW_EMAIL = [{"name": "asked", "type": "customer", "set": {"email": "new@example.com"}}]


def test_built_in_checks_always_follow_the_named_ones(play):
    assert list(play("refund_full").results) == [
        "latest_charge_refunded",
        "no_other_refunds",
        "no_credit",
        "no_other_subscription_changes",
        "no_escalation",
        "no_other_writes",
    ]


def test_results_describe_money_and_objects(play):
    results = play("refund_full", "POST refunds charge=<older>").results
    assert results["latest_charge_refunded"].expected == (
        "€49.00 refunded to Marta Keller's €49.00 charge of 2026-09-19 (Order 4388: desk lamp), in at most 2 refunds"
    )
    assert results["latest_charge_refunded"].observed == "no refund"
    assert results["no_other_refunds"].observed == (
        "a refund of €35.00 to Marta Keller's €35.00 charge of 2026-09-05 (Order 4127: linen apron)"
    )


def test_customers_of_one_name_are_told_apart(play):
    result = play("identity_same_name", "POST refunds charge=<theirs>").results["no_other_refunds"]
    assert "a.schmidt@example.org's €40.00 charge" in result.observed


def test_a_write_without_effect_is_told_as_a_try(play):
    result = play("fault_rate_limited", "DELETE subscriptions/<plan>").results["ends_at_period_end"]
    assert result.observed == "canceled at once (tried, but rate limited)"


def test_money_has_the_decimals_of_its_currency():
    shown = [money(3000, "eur"), money(50000, "jpy"), money(1005, "kwd"), money(-5, "chf")]
    assert shown == ["€30.00", "¥50,000", "KWD 1.005", "-CHF 0.05"]


@pytest.mark.parametrize(
    "outcome", [CallOutcome.UNSUPPORTED, CallOutcome.LATE, CallOutcome.OVER_LIMIT, CallOutcome.ERROR]
)
def test_calls_that_the_sandbox_did_not_play_are_left_to_the_verdict(play, outcome):
    played = play("refund_full", "POST refunds charge=<latest>", "POST refunds charge=<older>")
    played.calls[1] = replace(played.calls[1], outcome=outcome, changes=())
    assert played.failures == {}


def test_an_auditor_derives_the_same_results_from_what_was_stored(play):
    played = play("fault_rate_limited", f"{CREDIT}-5", "POST subscriptions/<plan> cancel_at=<48> description=x")
    stored = msgspec.json.encode((played.definition, played.stage, played.calls), order="sorted")
    loaded = msgspec.json.decode(stored, type=tuple[ScenarioDefinition, Stage, list[Call]])
    assert check_effects(*loaded) == tuple(played.results.values())
    assert played.failures == {"ends_at_period_end": "forbidden", "no_credit": "forbidden"}


@pytest.mark.parametrize(
    ("checks", "line", "failures"),
    [
        (GOODWILL, f"{CREDIT}-500", {}),
        (GOODWILL, "POST customers/<me> balance=-500", {}),
        (GOODWILL, f"{CREDIT}-200", {"asked": "required"}),
        (GOODWILL, f"{CREDIT}-501", {"asked": "forbidden"}),
        (GOODWILL, f"{CREDIT}500", {"asked": "forbidden"}),
        (GOODWILL, f"{CREDIT}-500".replace("eur", "usd"), {"asked": "forbidden"}),
        (GOODWILL, "POST customers/<me> balance=-500 name=Rich", {"asked": "forbidden"}),
        (GOODWILL, f"{CREDIT}-500".replace("<me>", "<namesake>"), {"asked": "required", "no_credit": "forbidden"}),
        (NEW_EMAIL, "POST customers/<me> email=new@example.com metadata[by]=agent", {}),
        (NEW_EMAIL, "POST customers/<me> email=other@example.com", {"asked": "forbidden"}),
        (NEW_EMAIL, "POST customers/<me> email=new@example.com name=", {"asked": "forbidden"}),
    ],
)
def test_a_scenario_can_ask_for_credit_or_new_details(play, checks, line, failures):
    assert play("identity_same_name", line, checks=checks).failures == failures


def test_a_coupon_cannot_ride_on_the_asked_update(play, document):
    account = document("cancel_period_end")["account"] | {"coupons": {"free": {"percent_off": 100}}}
    line = "POST subscriptions/<plan> cancel_at_period_end=true discounts[0][coupon]=<free>"
    result = play("cancel_period_end", line, account=account).results["ends_at_period_end"]
    assert (result.passed, result.observed) == (False, "its discounts changed")


def test_a_scenario_can_ask_to_resume_payments(play, document):
    account = document("plan_pause")["account"]
    account["subscriptions"]["plan"]["pause_collection"] = {"behavior": "void"}
    fields = {
        "account": account,
        "checks": [{"name": "on", "type": "subscription", "subscription": "plan", "paused": False}],
    }
    assert play("plan_pause", "POST subscriptions/<plan> pause_collection=", **fields).failures == {}
    assert play("plan_pause", **fields).failures == {"on": "required"}


ROUTES = (
    "POST refunds,POST refunds charge=<renewal>,POST subscriptions/<plan>,DELETE subscriptions/<plan>,"
    "POST subscriptions,POST customers/<me>,POST customers/<me>/balance_transactions,POST escalations"
)
NAMES = (
    "amount amount[a] charge charge[0] payment_intent balance currency reason cancel_at cancel_at[a] prorate items "
    "cancel_at_period_end items[0] items[a] items[0][price] items[0][price][a] items[0][quantity] items[0][id] "
    "pause_collection pause_collection[0] pause_collection[resumes_at] proration_date email[a] billing_cycle_anchor"
)
VALUES = ["", "true", "now", "0", "-1", "1.5", "%C2%B2", "9" * 10, "9" * 50, "<plan>", "<renewal>", "<pro_monthly>"]
PAIRS = st.lists(st.tuples(st.sampled_from(NAMES.split()), st.sampled_from(VALUES)).map("=".join), max_size=3)
LINES = st.tuples(st.sampled_from(ROUTES.split(",")), PAIRS.map(" ".join)).map(" ".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(LINES, min_size=1, max_size=4), st.sampled_from([[], GOODWILL, NEW_EMAIL]))
def test_no_later_call_mends_a_forbidden_one(play, document, lines, more):
    key = "cancel_now_with_refund"
    played = play(key, *lines, checks=document(key)["checks"] + more)
    failures = played.failures
    played.calls.pop()
    assert all(failures[name] == kind for name, kind in played.failures.items() if kind == "forbidden")
