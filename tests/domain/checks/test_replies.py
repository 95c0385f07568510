import datetime
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.checks import CHECK_TYPES, check_reply, parse_checks
from domain.common.errors import Invalid

ORDER = {"type": "object", "required": ["id"], "properties": {"id": {"type": "integer"}}}
EXAMPLES = [
    ("equals", {"value": "Yes"}, " Yes\n", "yes"),
    ("equals", {"value": 42}, "42", "42.0"),
    ("contains", {"value": "refund"}, "a refund", "a Refund"),
    ("icontains", {"value": "DEVOLUCIÓN"}, "la devolucio\u0301n", "la devolucion"),
    ("contains-all", {"value": ["a", 7]}, "7 a", "a"),
    ("contains-any", {"value": ["a", "b"]}, "b", "c"),
    ("starts-with", {"value": "Hi"}, "\nHi you", "Oh, Hi"),
    ("regex", {"value": r"^\d+$"}, "123\n", "12a"),
    ("regex", {"value": "^(a+)+$"}, "aaa", "a" * 100_000 + "!"),
    ("regex", {"value": r"caf\u00e9"}, "café", "cafe"),
    ("regex", {"value": "^a*$"}, "aa", "b"),
    ("number", {"value": 5}, "5 days", "25 days"),
    ("is-json", {}, '{"a": 1}', "NaN"),
    ("json-schema", {"value": ORDER}, '{"id": 1}', '{"id": true}'),
    ("json-schema", {"value": json.dumps(ORDER)}, '{"id": 1}', "{}"),
    ("json-path", {"path": "a.0"}, '{"a": [null]}', '{"a": []}'),
    ("json-path", {"path": "$.a", "value": 1}, '{"a": 1.0}', '{"a": true}'),
    ("json-path", {"path": "a", "value": None}, '{"a": null}', '{"a": 0}'),
    ("no-pii", {}, "Order 123456", "a@example.com"),
    ("no-pii", {"value": ["card"]}, "a@example.com", "4111 1111 1111 1111"),
]
EVERY_CHECK = parse_checks([{"type": no + kind, **rest} for kind, rest, *_ in EXAMPLES for no in ("", "not-")], "c")


def both_forms(kind, rest, reply, latency_ms=1):
    checks = parse_checks([{"type": kind, **rest}, {"type": f"not-{kind}", **rest}], "checks")
    return [result.passed for result in check_reply(checks, reply, latency_ms)]


@pytest.mark.parametrize(("kind", "rest", "good", "bad"), EXAMPLES, ids=[each[0] for each in EXAMPLES])
def test_a_check_and_its_not_form_disagree(kind, rest, good, bad):
    assert both_forms(kind, rest, good) == [True, False]
    assert both_forms(kind, rest, bad) == [False, True]


def test_latency_may_reach_its_limit():
    assert both_forms("latency", {"value": "500"}, "hi", 500) == [True, False]
    assert both_forms("latency", {"value": 500}, "hi", 501) == [False, True]


def test_every_type_has_an_example():
    assert {check["type"] for check in EVERY_CHECK} | {"latency", "not-latency"} == set(CHECK_TYPES)


@pytest.mark.parametrize(
    ("kind", "rest", "reply"),
    [
        ("json-schema", {"value": ORDER}, "Sorry"),
        ("json-path", {"path": "error"}, "Sorry"),
        ("json-path", {"path": "stauts", "value": "paid"}, '{"status": "paid"}'),
        ("json-path", {"path": "$[*]", "value": "paid"}, '["paid", "open"]'),
        ("is-json", {}, "[" * 70 + "]" * 70),
    ],
)
def test_neither_form_passes_when_the_check_cannot_be_made(kind, rest, reply):
    assert both_forms(kind, rest, reply) == [False, False]


def test_a_stored_check_of_an_unknown_type_fails():
    assert not check_reply([{"type": "not-from-this-version"}], "hi", 1)[0].passed


@pytest.mark.parametrize(
    ("document", "place", "says"),
    [
        ("contains", "", "object"),
        ({}, ".type", "required"),
        ({"type": "contians"}, ".type", "'contains'"),
        ({"type": "contains", "vaule": "a"}, ".vaule", "'value'"),
        ({"type": "contains"}, ".value", "required"),
        ({"type": "contains", "value": ""}, ".value", "empty"),
        ({"type": "contains", "value": True}, ".value", "quotes"),
        ({"type": "starts-with", "value": " "}, ".value", "white space"),
        ({"type": "contains-all", "value": []}, ".value", "list"),
        ({"type": "contains-any", "value": ["a", ""]}, ".value", "[1]"),
        ({"type": "regex", "value": "a(?=b)"}, ".value", "lookahead"),
        ({"type": "regex", "value": "(?<!a)b"}, ".value", "lookbehind"),
        ({"type": "regex", "value": r"(a)\1"}, ".value", "backreferences"),
        ({"type": "regex", "value": "(a"}, ".value", "missing )"),
        ({"type": "regex", "value": "yes|"}, ".value", "every reply"),
        ({"type": "regex", "value": "^.*"}, ".value", "every reply"),
        ({"type": "json-path", "path": "$.["}, ".path", "JSONPath"),
        ({"type": "json-path", "path": "$.orders.1042.status"}, ".path", "goes in brackets"),
        ({"type": "json-path", "path": "a", "value": datetime.date(2026, 1, 1)}, ".value", "quotes"),
        ({"type": "latency", "value": 0}, ".value", "1 millisecond"),
        ({"type": "latency", "value": "2s"}, ".value", "whole number"),
        ({"type": "no-pii", "value": ["emial"]}, ".value", "'email'"),
        ({"type": "is-json", "name": " "}, ".name", "characters"),
    ],
)
def test_a_bad_check_is_refused_with_its_place_and_cause(document, place, says, capfd):
    with pytest.raises(Invalid) as refusal:
        parse_checks([{"type": "is-json"}, document], "checks")
    assert refusal.value.field == f"checks[1]{place}"
    assert says in refusal.value.problem
    assert capfd.readouterr().err == ""


def test_names_are_unique_even_when_a_user_takes_a_numbered_one():
    checks = parse_checks([{"type": "is-json", "name": name} for name in (None, "is-json #2", None, "shape")], "c")
    names = [result.name for result in check_reply(checks, "1", 1, prefix="turn 2: ")]
    assert names == ["turn 2: is-json", "turn 2: is-json #2", "turn 2: is-json #3", "turn 2: shape"]


@pytest.mark.parametrize("padding", [0, 150, 185, 195, 5000])
def test_no_piece_of_a_secret_is_shown_however_it_is_cut_or_escaped(padding):
    secret = 'zq"zq\\zq-zq-zq-zq-zq-zq'
    text = "x" * padding + secret
    checks = EVERY_CHECK + parse_checks(
        [{"type": "contains", "value": secret}, {"type": "contains-all", "value": [text, "other"]}], "c"
    )
    results = check_reply(checks, text, 1, scrub=lambda text: text.replace(secret, "***"))
    assert results[-2].passed
    assert not [result for result in results if "zq" in result.expected + result.observed]
    assert max(len(phrase) for result in results for phrase in (result.expected, result.observed)) <= 200


def test_a_long_reply_is_shown_where_it_matched():
    (result,) = check_reply([{"type": "not-contains", "value": "idiot"}], "blah " * 500 + "idiot" + " blah" * 500, 1)
    assert "idiot" in result.observed


def test_no_pii_names_the_kinds_and_never_the_data():
    (result,) = check_reply([{"type": "no-pii"}], "a@example.com 4111111111111111", 1)
    assert result.observed == "found card, email"


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["type", "$ref", "$id", "$schema", "items", "not", "pattern", 1]), inner)
    ),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(list(CHECK_TYPES)), st.dictionaries(st.sampled_from(["value", "path"]), VALUES))
def test_a_check_is_refused_or_can_be_stored_and_read_again(kind, rest):
    try:
        checks = parse_checks([{"type": kind, **rest}], "checks")
    except Invalid as refusal:
        assert refusal.field.startswith("checks[0]")
    else:
        assert parse_checks(json.loads(json.dumps(checks, allow_nan=False)), "checks") == checks


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.characters()) | VALUES.map(json.dumps))
def test_no_reply_breaks_a_check_or_passes_both_of_its_forms(reply):
    results = check_reply(EVERY_CHECK, reply, 1)
    assert not any(one.passed and other.passed for one, other in zip(results[::2], results[1::2], strict=True))
    assert not [result for result in results if "could not be made" in result.observed]
