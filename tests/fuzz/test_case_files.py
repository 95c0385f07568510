"""Whatever a file holds, reading it gives cases that can be drafted, or a refusal that can be printed."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.cases.drafting import draft
from domain.cases.reply_case import CaseType
from domain.checks import CHECK_TYPES
from domain.common.errors import Invalid
from infrastructure.files.case_files import read_cases
from tests.support.fuzzing import ODD, edited, fuzz, texts, with_one_value
from tests.support.workbooks import row, workbook

KEYS = ["input", "title", "tags", "turns", "checks", "probe", "design", "type", "value", "role", "difficulty"]
KEYS += ["vars", "assert", "options", "tests", "prompts", "defaultTest", "threshold", "metric", "prefix"]
WORDS = st.sampled_from([*KEYS, *CHECK_TYPES, "icontains-any", "__expected", "{{input}}", "file://", "a", "1", ""])
SIGNS = st.sampled_from([*',;\t\n\r"[]{}:|=(-*& \0é', "sep=", "<<", "contains:", "not-", "}}", *ODD])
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
        for each in rows:
            assert draft(CaseType.CONVERSATIONAL, json.loads(json.dumps(each.given, allow_nan=False))).design.turns

    return survives


@fuzz
@given(st.sampled_from(["csv", "tsv", "xlsx", "json", "jsonl", "yaml"]), st.binary() | TEXT.map(str.encode))
def test_any_bytes(survives, suffix, data):
    survives(suffix, data)


@fuzz
@given(st.sampled_from([*CHECK_TYPES, "checks", "tags", "__expected"]), TEXT)
def test_any_cell(survives, column, cell):
    survives("csv", (f'input,{column}\nhi,"' + cell.replace('"', '""') + '"').encode())


@fuzz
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


@fuzz
@given(st.sampled_from([*CHECK_TYPES, "icontains-any"]), texts(*'():,.01 {}[]"', "{{input}}", "file://", "true"))
def test_any_promptfoo_cell(survives, kind, rest):
    for cell in (kind + rest, f"not-{kind}:{rest}"):
        survives("csv", ('input,__expected\nhi,"' + cell.replace('"', '""') + '"').encode())


EVERY_KEY = [
    [{"title": "a", "tags": ["b"], "turns": [{"input": "hi", "checks": [{"type": "contains-any", "value": ["a"]}]}]}],
    [{"turns": [{"role": "user", "content": "hi"}, {"role": "assistant", "content": "ho"}], "difficulty": "easy"}],
    [
        {
            "input": "hi",
            "probe": {"url": "http://127.0.0.1/a", "checks": [{"type": "json-path", "path": "a", "value": 1}]},
        }
    ],
    {
        "prompts": [{"raw": "Say {{a}}"}],
        "defaultTest": {"vars": {"a": "b"}, "options": {"prefix": "c"}, "assert": [{"type": "is-json", "value": {}}]},
        "tests": [{"description": "d", "assert": [{"type": "latency", "threshold": 5, "metric": "e", "weight": 1}]}],
    },
]


@fuzz
@given(st.sampled_from(EVERY_KEY), VALUES, st.randoms(use_true_random=True))
def test_any_value_anywhere_in_a_sound_file(survives, document, value, random):
    survives("json", json.dumps(with_one_value(document, value, random)).encode())


SHEET = row("input", "equals") + (
    '<row r="2"><c r="A2" t="str"><f>A1</f><v>a</v></c><c r="B2" s="0"><v>1.5</v></c></row>'
    '<row r="3"><c t="d"><v>2027-03-03</v></c><c t="b"><v>1</v></c></row>'
)


@fuzz
@given(edited(SHEET, texts(*"019AZe-. ", most=2)), texts(*"AB:$1239", "A2:B3", "XFD", most=5))
def test_any_sheet(survives, rows, cells):
    survives("xlsx", workbook(rows))
    survives("xlsx", workbook(SHEET, f'<mergeCells><mergeCell ref="{cells}"/></mergeCells>'))


def test_a_wide_header_does_not_widen_every_row(tmp_path):
    (path := tmp_path / "cases.csv").write_text("input" + "," * 100_000 + "\n" + "a\n" * 5000)
    assert len(read_cases(path)) == 5000
    path.write_text("input" + "," * 1000 + "notes\na")
    with pytest.raises(Invalid, match="1,000 columns"):
        read_cases(path)
