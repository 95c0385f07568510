"""Checks treat text that a reader sees as the same, as the same, unless they are exact."""

import json

import pytest

from domain.checks import check_reply, parse_checks
from domain.checks.state import check_state, parse_state_checks
from tests.domain.checks.test_replies import both_forms

PAIRS = [("devolución", "devolucio\u0301n"), ("can't", "can\u2019t"), ("3-5 days", "3\u20135\u00a0days")]
both_ways = pytest.mark.parametrize(("typed", "said"), [*PAIRS, *(pair[::-1] for pair in PAIRS)])


def state_forms(kind, rest, after, before=None):
    checks = parse_state_checks([{"type": kind, **rest}, {"type": f"not-{kind}", **rest}], "checks")
    return [result.passed for result in check_state(checks, after if before is None else before, after)]


@both_ways
@pytest.mark.parametrize(
    "kind", ["equals", "contains", "icontains", "contains-all", "contains-any", "starts-with", "regex", "json-path"]
)
def test_a_reply_check_folds_both_sides_unless_it_is_exact(kind, typed, said):
    rest = {"value": [typed] if kind.startswith("contains-") else typed}
    if kind == "json-path":
        rest, said = {"path": "a", "value": [typed]}, json.dumps({"a": [said]})
    assert both_forms(kind, rest, said) == [True, False]
    assert both_forms(kind, rest | {"exact": True}, said) == [False, True]


@both_ways
def test_a_state_check_folds_both_sides_unless_it_is_exact(typed, said):
    for kind, value, state in [
        ("equals", typed, said),
        ("contains", typed, f"a {said}."),
        ("contains", typed, [said]),
        ("contains", typed, {said: 1}),
        ("contains", {"note": typed}, [{"note": said, "id": 1}]),
    ]:
        assert state_forms(kind, {"path": "a", "value": value}, {"a": state}) == [True, False]
        assert state_forms(kind, {"path": "a", "value": value, "exact": True}, {"a": state}) == [False, True]


@pytest.mark.parametrize(
    ("kind", "value", "has", "lacks"),
    [
        ("contains", "\u2014", "a\u2014b", "e-mail"),
        ("contains", "  ", "a  b", "a b"),
        ("contains", "\u200b", "a\u200bb", "ab"),
        ("contains", "\n", "a\nb", "a b"),
        ("contains", "refund\n", "a refund now", "a credit"),
        ("contains", "si", "si", "si\u0301"),
        ("regex", "si", "si", "si\u0301"),
        ("regex", "\u2014|\u2013", "a\u2014b", "e-mail"),
        ("regex", "wait\u2026", "wait...", "waiting"),
        ("regex", "^[à-ÿ\u2013]+x$", "a\u0300x", "ax"),
        ("regex", r"[^\x00-\x7f]", "can\u2019t", "can't"),
        ("regex", "no|\u200b", "a\u200b", "a"),
    ],
)
def test_folding_keeps_the_meaning_of_a_check(kind, value, has, lacks):
    assert both_forms(kind, {"value": value}, has) == [True, False]
    assert both_forms(kind, {"value": value}, lacks) == [False, True]


def test_a_check_that_is_not_exact_is_stored_as_it_always_was():
    check = {"type": "contains", "value": "can\u2019t"}
    assert parse_checks([check, check | {"exact": False}], "") == (check, check)


def test_a_result_says_that_its_check_is_exact():
    (result,) = check_reply(parse_checks([{"type": "equals", "value": "a", "exact": True}], ""), "a", 1)
    assert result.expected == 'equals "a", character for character'


def test_a_decimal_is_found_in_a_states_text_only_as_that_number():
    found = [state_forms("contains", {"path": "a", "value": 10.50}, {"a": text})[0] for text in ("€10.50.", "10.59")]
    assert found == [True, False]


@pytest.mark.parametrize(
    ("path", "passes"),
    [
        ("$.odrers[?@.late == true]", False),
        ("$.odrers[*].id", False),
        ("$['odrers'][0:2]", False),
        ("$..odrers[?@.late]", False),
        ("$.orders[*].itmes[?@.late]", False),
        ("$.orders[?@.late == true]", True),
        ("$.orders[?@.tags[0] == ']'].items[?@.late]", True),
        ("$.orders[*].items[?@.late]", True),
        ("$.orders[*].error", True),
        ("$..error", True),
        ("error.code", True),
    ],
)
def test_selecting_from_a_list_that_is_not_there_passes_no_check(path, passes):
    document = {"orders": [{"id": 1, "items": [{"sku": 1}]}]}
    assert both_forms("json-path", {"path": path}, json.dumps(document)) == [False, passes]
    assert state_forms("exists", {"path": path}, document) == [False, passes]


def test_a_list_that_the_agent_removed_was_not_misspelt():
    assert state_forms("exists", {"path": "$.orders[*]"}, {}, before={"orders": [1]}) == [False, True]


def test_a_misspelt_list_within_a_list_has_no_count():
    assert state_forms("count", {"path": "$.a[*].itmes[*]", "value": 0}, {"a": [{"items": [1]}]}) == [False, False]


@pytest.mark.parametrize("reply", ['```json\n{"id": 1}\n```', 'Here it is:\n```\n{"id": 1}\n```'])
def test_a_code_fence_around_json_is_named(reply):
    checks = [{"type": "json-schema", "value": {"required": ["id"]}}, {"type": "json-path", "path": "id"}]
    for result in check_reply([*checks, {"type": "is-json"}], reply, 1):
        assert not result.passed
        assert "code fence" in result.observed
