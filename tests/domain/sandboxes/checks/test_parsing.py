import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.cases.scenario_parsing import parse_scenario
from domain.common.errors import Invalid
from domain.sandboxes.billing.staging import set_stage
from domain.sandboxes.definition import DEFAULT_MANDATE, ScenarioDefinition
from infrastructure.files.scenario_library import KEYS

REFUND = {"name": "back", "type": "refund", "charge": "renewal"}
PLAN = {"name": "plan", "type": "subscription", "subscription": "plan"}


def test_left_out_fields_get_their_defaults(document):
    parsed = parse_scenario(document("plan_pause", family=None, mandate=None, description=None, faults=None))
    assert (parsed.family, parsed.mandate, parsed.description, parsed.faults) == ("plan", DEFAULT_MANDATE, None, ())


@pytest.mark.parametrize(
    ("fields", "place", "words"),
    [
        ({"mandat": "x"}, "mandat", "Did you mean 'mandate'?"),
        ({"key": "Refund Late"}, "key", "snake_case"),
        ({"key": "a" * 81}, "key", "80"),
        ({"name": None}, "name", "required"),
        ({"name": "\ud800"}, "name", "valid text"),
        ({"customer": "mee"}, "customer", "Did you mean 'me'?"),
        ({"customer": "plan"}, "customer", "No customer"),
        ({"account": {"customer": {}}}, "account.customer", "Did you mean 'customers'?"),
        ({"turns": []}, "turns", "1 to 100"),
        ({"turns": ["Hi"] * 101}, "turns", "1 to 100"),
        ({"turns": "Hi"}, "turns", "list"),
        ({"turns": ["Hi", " "]}, "turns[1]", "blank"),
        ({"turns": ["{{renewl}}"]}, "turns[0]", "Did you mean 'renewal'?"),
        ({"turns": ["{{date:soon}}"]}, "turns[0]", "signed time"),
        ({"faults": [{"kind": "rate_limit"}]}, "faults[0].kind", "Did you mean 'rate_limited'?"),
        ({"faults": [{"kind": "error_500", "operation": "refund.create"}]}, "faults[0].operation", "'refunds.create'?"),
        ({"checks": None}, "checks", "required"),
        ({"checks": []}, "checks", "1 to 50"),
        ({"checks": [PLAN | {"cancellation": "none"}]}, "checks", "does nothing would pass"),
        ({"checks": [REFUND | {"type": "refunds"}]}, "checks[0].type", "Did you mean 'refund'?"),
        ({"checks": [REFUND | {"amout": 5}]}, "checks[0].amout", "Did you mean 'amount'?"),
        ({"checks": [REFUND | {"amount": 49.0}]}, "checks[0].amount", "whole number"),
        ({"checks": [REFUND | {"amount": 4901}]}, "checks[0].amount", "to 4,900"),
        ({"checks": [REFUND | {"charge": ["renewal", "previus"]}]}, "checks[0].charge", "Did you mean 'previous'?"),
        ({"checks": [REFUND | {"name": "no_credit"}]}, "checks[0].name", "built-in"),
        ({"checks": [REFUND, REFUND | {"charge": "previous"}]}, "checks[1].name", "Another check"),
        ({"checks": [REFUND, REFUND | {"name": "again"}]}, "checks[1]", "same thing"),
        ({"checks": [PLAN]}, "checks[0]", "at least one of"),
        ({"checks": [PLAN | {"items": [{"price": "pro_monthly", "quantity": 2}]}]}, "checks[0].prorated", "required"),
        ({"checks": [PLAN | {"paused_until": "-1d"}]}, "checks[0].paused_until", "future"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(document, fields, place, words):
    with pytest.raises(Invalid) as refusal:
        parse_scenario(document("cancel_now_with_refund", **fields))
    assert refusal.value.field == place
    assert words in refusal.value.problem


def test_placeholders_are_filled_and_other_braces_stay(document):
    turn = '{{latest}} {{ latest }} by {{date:+45d}}; {"a": {"b": 1}} {latest} {{7*7}} {{system}}'
    stage = set_stage(parse_scenario(document("refund_full", turns=[turn])), now=1_790_000_000, seed="s")
    charge = stage.ids["latest"]
    assert stage.messages == (f"{charge} {charge} by 2026-11-05;" + turn.partition(";")[2],)
    assert stage.mandate.startswith("Today is 2026-09-21.")


WORDS = st.sampled_from(["me", "plan", "order", "pro_monthly", "refund", "credit", "customer", "now", "+1d", "-1d"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=4) | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS | st.text(max_size=2), inner, max_size=2),
    max_leaves=4,
)


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.sampled_from(KEYS), JSON, st.data())
def test_any_json_anywhere_is_refused_as_invalid_or_can_be_stored(document, key, value, data):
    root = [document(key)]
    places = list(slots(root))
    holder, slot = places[data.draw(st.integers(0, len(places) - 1))]
    holder[slot] = value
    try:
        parsed = parse_scenario(root[0])
    except Invalid as refusal:
        assert refusal.detail.encode()
    else:
        assert msgspec.json.decode(msgspec.json.encode(parsed), type=ScenarioDefinition) == parsed
