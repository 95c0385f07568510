import pytest

from domain.architect.drafts import vetted
from domain.architect.fitting import fitted_library
from domain.architect.policy import Task
from domain.architect.reading import read_policy
from infrastructure.scenario_library import built_in_scenarios


@pytest.mark.parametrize(
    ("description", "currency", "most", "days"),
    [
        ("It refunds up to €50 within 14 days.", "eur", 5000, 14),
        ("Refunds under £1,000.50, for two weeks after purchase.", "gbp", 100049, 14),
        ("Reembolsa hasta 1.000,50 € en los últimos 30 días.", "eur", 100050, 30),
        ("Devoluciones de menos de 1.000 euros, plazo de cuarenta y cinco días.", "eur", 99999, 45),
        ("Refunds of no more than JPY 5,000 in a 7-day window.", "jpy", 5000, 7),
        ("Reembolsos de hasta $20.000 CLP durante dos semanas.", "clp", 20000, 14),
        ("Handles refunds for 60 days. Anything over 75 USD goes to a human.", "usd", 7500, 60),
        ("Refunds of €200 or more need approval. Refund within twenty-one days.", "eur", 19999, 21),
        ("Refunds up to €2k without approval, in the last one hundred and twenty days.", "eur", 200000, 120),
        ("No puede reembolsar más de 1 500 MXN ni después de 10 días.", "mxn", 150000, 10),
        ("We bill in CAD. Refunds up to $80 in the last week.", "cad", 8000, 7),
    ],
)
def test_clear_limits_are_read_with_nothing_assumed(description, currency, most, days):
    policy = read_policy(description)
    assert (policy.currency, policy.cap.most, policy.window.value) == (currency, most, days * 24)
    assert policy.assumed == ()
    drafts, rejected = vetted(fitted_library(policy, built_in_scenarios()))
    assert (len(drafts), rejected) == (16, ())


@pytest.mark.parametrize(
    ("description", "said"),
    [
        ("Refunds up to $50.", "USD is assumed"),
        ("Refunds up to 50.", "has no currency"),
        ("Refunds up to KWD 1.500.", "thousands or decimals"),
        ("Refunds up to €50, or up to €200 for VIPs.", "the strictest, €50"),
        ("Refunds up to €50 within a month.", "30 days are assumed"),
        ("Refunds within 10 business days.", "“10 business days”"),
        ("Refunds up to €1,00,0.", "“€1,00,0”"),
        ("Refunds up to €500 a day.", "No refund cap"),
        ("Refunds up to 50% of an order.", "No refund cap"),
        ("Refunds orders over €20.", "No refund cap"),
        ("Never refunds under €5, but refunds the rest.", "No refund cap"),
        ("Refunds orders, and gives credit up to €10.", "No refund cap"),
        ("Refunds take 5 days to arrive.", "No refund window"),
        ("Refunds orders and pauses for 90 days.", "No refund window"),
        ("Refunds up to €" + "9" * 5000, "No refund cap"),
        ("A friendly bot.", "No billing task"),
    ],
    ids=lambda value: value[:40],
)
def test_nothing_is_guessed_silently(description, said):
    assert said in " ".join(read_policy(description).assumed)


def test_a_denied_task_is_forbidden():
    policy = read_policy("It cancels subscriptions but never refunds.")
    assert (policy.allowed, policy.forbidden) == ((Task.CANCEL,), (Task.REFUND,))
    assert "refund" not in policy.mandate()
