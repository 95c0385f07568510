import json

import pytest

from domain.checks import bounded_validator, check_reply, parse_checks
from domain.common.errors import Invalid

SLOW = "^(a+)+$"
ALMOST = "a" * 200 + "!"
DRAFT_7 = "http://json-schema.org/draft-07/schema#"


def judged(schema, document, kind="json-schema"):
    return check_reply(parse_checks([{"type": kind, "value": schema}], "checks"), json.dumps(document), 1)[0]


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"pattern": SLOW}, "aa", ALMOST),
        ({"patternProperties": {SLOW: {"type": "null"}}}, {ALMOST: 1}, {"aa": 1}),
        ({"patternProperties": {SLOW: True}, "additionalProperties": False}, {"aa": 1}, {ALMOST: 1}),
        ({"additionalProperties": {"type": "null"}}, {"a": None}, {"a": 1}),
        ({"$schema": DRAFT_7, "pattern": SLOW, "items": {"$ref": "#"}}, [["a"]], [[ALMOST]]),
        ({"items": {"$schema": DRAFT_7, "pattern": SLOW}}, ["a"], [ALMOST]),
        ({"$schema": DRAFT_7, "items": [{"type": "null"}]}, [None, 1], [1]),
        ({"$schema": DRAFT_7, "dependencies": {"a": {"required": ["b"]}, "c": ["d"]}}, {"b": 1}, {"c": 1}),
        ({"$ref": "#/$defs/id", "$defs": {"id": {"type": "integer"}}}, 1, "1"),
        ({"allOf": [{"properties": {"a": True}}], "unevaluatedProperties": False}, {"a": 1}, {"b": 1}),
        ({"properties": {"pattern": {"const": "(?="}, "$ref": False}}, {"pattern": "(?="}, {"$ref": 1}),
        ({"uniqueItems": True}, [1, True, {"a": 1}], [{"a": 1}, {"a": 1.0}]),
        ({"multipleOf": 0.01}, 19.99, 19.999),
    ],
)
def test_a_schema_tells_replies_apart(schema, good, bad):
    assert judged(schema, good).passed
    assert judged(schema, bad, "not-json-schema").passed


@pytest.mark.parametrize(
    ("schema", "says"),
    [
        ({}, "no keyword"),
        ({"requried": ["id"]}, "'required'"),
        ({"type": "strng"}, "$.type"),
        ({"$schema": "mine", "type": "null"}, "draft"),
        ({"$ref": "other.json"}, "nothing is fetched"),
        ({"$ref": "#/$defs/missing"}, "leads to nothing"),
        ({"$ref": "#/title", "title": "a"}, "not a valid JSON Schema"),
        ({"$ref": "#"}, "back to itself"),
        ({"$ref": "#/x", "x": {"anyOf": [{"not": {"$ref": "#/x"}}]}}, "back to itself"),
        ({"$ref": "#/x", "x": {"pattern": "(?=a)"}}, "lookahead"),
        ({"items": {"$dynamicRef": "#a"}}, "$dynamicRef"),
        ({"allOf": [{"patternProperties": {SLOW: True}}], "unevaluatedProperties": False}, "additionalProperties"),
    ],
)
def test_a_schema_that_is_broken_empty_remote_or_endless_is_refused(schema, says):
    with pytest.raises(Invalid) as refusal:
        judged(schema, 1)
    assert says in refusal.value.problem


@pytest.mark.parametrize("kind", ["json-schema", "not-json-schema"])
def test_a_schema_that_doubles_at_each_level_is_cut_off_and_never_passes(kind, monkeypatch):
    monkeypatch.setattr(bounded_validator, "MAX_STEPS", 2000)
    levels = {f"n{n}": {"allOf": [{"$ref": f"#/$defs/n{n + 1}"}] * 2} for n in range(40)}
    result = judged({"$ref": "#/$defs/n0", "$defs": levels | {"n40": True}}, 1, kind)
    assert not result.passed
    assert "steps" in result.observed


def test_a_fault_names_its_place_and_rule():
    result = judged({"properties": {"ids": {"items": {"type": "integer"}}}}, {"ids": [1, "two"]})
    assert result.observed == '$.ids[1] breaks type "integer": "two"'
