import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.common.errors import Invalid
from domain.sandboxes.billing.seed import seed_account
from domain.sandboxes.times import relative_time


def with_value(state, path, value):
    node = state = copy.deepcopy(state)
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return state


def test_ids_follow_from_the_seed_and_objects_are_oldest_first(start):
    assert seed_account(start.state, now=start.now, seed="test") == (start.account, start.ids)
    assert not seed_account(start.state, now=start.now, seed="another")[0].keys() & start.account.keys()
    times = [found["created"] for found in start.account.values()]
    assert times == sorted(times)


def test_refunds_and_disputes_show_on_their_charges(start):
    assert start.account[start.ids["renewal"]]["amount_refunded"] == 1000
    assert start.account[start.ids["contested"]]["disputed"] is True


def test_a_scheduled_cancellation_falls_on_the_period_end(start):
    state = with_value(start.state, ("subscriptions", "plan", "cancel_at_period_end"), True)
    account, ids = seed_account(state, now=start.now, seed="test")
    assert account[ids["plan"]]["cancel_at"] == start.now + 15 * 86_400


@pytest.mark.parametrize(("text", "offset"), [("now", 0), ("-2d", -172_800), ("+36h", 129_600), ("-15m", -900)])
def test_times_are_relative(text, offset):
    assert relative_time(text, 1_000_000, "at") == 1_000_000 + offset


@pytest.mark.parametrize(
    ("place", "value", "problem"),
    [
        ("charge", {}, "Did you mean 'charges'?"),
        ("charges.latest.amonut", 1, "Did you mean 'amount'?"),
        ("charges.latest.amount", 49.0, "whole number"),
        ("charges.latest.amount", True, "whole number"),
        ("charges.latest.amount", None, "required"),
        ("charges.latest.customer", "othr", "Did you mean 'other'?"),
        ("charges.latest.customer", "basic", "No customer is named"),
        ("charges.latest.created", "2d", "signed time"),
        ("charges.latest.created", "+2d", "future"),
        ("charges.latest.metadata.order", 1042, "quotes"),
        ("charges.yen.subscription", "plan", "same customer"),
        ("refunds.earlier.amount", 5001, "5000 left"),
        ("refunds.earlier.created", "-16d", "before its charge"),
        ("products.me", {"name": "Me"}, "already used"),
        ("subscriptions.plan.items", [], "1 or more entries"),
        ("subscriptions.plan.current_period_start", "-29d", "may be over"),
    ],
)
def test_a_bad_state_is_refused_at_its_place(start, place, value, problem):
    with pytest.raises(Invalid) as raised:
        seed_account(with_value(start.state, place.split("."), value), now=start.now, seed="test")
    assert raised.value.field == f"account.{place}"
    assert problem in raised.value.problem


def places(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


WORDS = st.sampled_from(["me", "plan", "setup", "declined", "now", "-3650d", "+1d", "year", "price", "\ud800", ""])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=400)
@given(data=st.data(), value=JSON)
def test_any_value_anywhere_gives_an_account_or_a_placed_refusal(start, data, value):
    path = data.draw(st.sampled_from(list(places(start.state))))
    try:
        account, _ = seed_account(with_value(start.state, path, value), now=start.now, seed="test")
    except Invalid as invalid:
        assert str(invalid).encode().startswith(b"account")
    else:
        assert json.loads(json.dumps(account, ensure_ascii=False).encode()) == account
