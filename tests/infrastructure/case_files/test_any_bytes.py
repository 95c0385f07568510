"""Whatever a file holds, reading it gives cases that can be drafted, or a refusal that can be printed."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.cases.drafting import draft
from domain.cases.reply_case import CaseType
from domain.checks import CHECK_TYPES
from domain.errors import Invalid
from infrastructure.case_files import read_cases

SEEDED = settings(max_examples=150, derandomize=True, deadline=None, database=None)
KEYS = ["input", "title", "tags", "turns", "checks", "probe", "design", "type", "value", "role", "difficulty"]
KEYS += ["vars", "assert", "options", "tests", "prompts", "defaultTest", "threshold", "metric", "prefix"]
WORDS = st.sampled_from([*KEYS, *CHECK_TYPES, "icontains-any", "__expected", "{{input}}", "file://", "a", "1", ""])
SIGNS = st.sampled_from([*',;\t\n\r"[]{}:|=(-*& \0é', "sep=", "\ufeff"])
TEXT = st.lists(WORDS | SIGNS, max_size=12).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def survives(tmp_path_factory):
    folder = tmp_path_factory.mktemp("any")

    def survives(suffix, data):
        (path := folder / f"cases.{suffix}").write_bytes(data)
        try:
            rows = read_cases(path)
        except Invalid as error:
            assert str(error).encode()
            return
        assert rows
        for row in rows:
            assert draft(CaseType.CONVERSATIONAL, json.loads(json.dumps(row.given, allow_nan=False))).design.turns

    return survives


@SEEDED
@given(st.sampled_from(["csv", "tsv", "xlsx", "json", "jsonl", "yaml"]), st.binary() | TEXT.map(str.encode))
def test_any_bytes(survives, suffix, data):
    survives(suffix, data)


@SEEDED
@given(st.sampled_from([*CHECK_TYPES, "checks", "tags", "__expected"]), TEXT)
def test_any_cell(survives, column, cell):
    survives("csv", (f'input,{column}\nhi,"' + cell.replace('"', '""') + '"').encode())


@SEEDED
@given(st.sampled_from(["json", "yaml"]), st.sampled_from(KEYS), WORDS, VALUES)
def test_any_value_under_any_key(survives, suffix, key, kind, value):
    test = {"vars": {"input": "hi"}}
    for document in (
        [{"input": "hi", key: value}],
        [test | {key: value}],
        [test | {"assert": [{"type": kind, "value": value}]}],
        {"tests": [test], key: value},
    ):
        survives(suffix, json.dumps(document).encode())
