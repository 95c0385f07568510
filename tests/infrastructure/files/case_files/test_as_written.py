"""A file means what its author typed, and what is left out of it is named."""

import json

import openpyxl
import pytest

from infrastructure.files.case_files import read_cases
from infrastructure.files.ci_file import read_ci_file
from tests.infrastructure.files.case_files.test_promptfoo import config
from tests.infrastructure.files.case_files.test_workbooks import saved

CHECKS = '[{"type": "contains", "value": 10.50}, {"type": "not-contains-any", "value": [1.10, 2]}]'
AS_TYPED = [{"type": "contains", "value": "10.50"}, {"type": "not-contains-any", "value": ["1.10", "2"]}]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.yaml", f"- input: hi\n  Checks: {CHECKS}"),
        ("a.yaml", f"defaultTest: {{assert: {CHECKS}}}\ntests: [{{vars: {{q: hi}}}}]"),
        ("a.json", f'{{"cases": [{{"turns": [{{"input": "hi", "checks": {CHECKS}}}]}}]}}'),
        ("a.jsonl", f'{{"input": "hi", "checks": {CHECKS}}}'),
        ("a.tsv", f"input\tchecks\nhi\t{CHECKS}"),
        ("a.tsv", "input\tcontains\tnot-contains-any\nhi\t10.50\t[1.10, 2]"),
    ],
)
def test_a_decimal_in_a_text_check_is_the_text_as_typed(turns, name, content):
    assert turns(name, content)[0]["checks"] == AS_TYPED


def test_a_ci_file_keeps_the_digits_of_text_checks_and_its_other_numbers(save):
    body = "{checks: [{type: equals, value: 1.50}]}"
    others = "[{type: json-path, path: a, value: 1.50}]"
    cases = f"[{{input: a, checks: {CHECKS}}}, {{input: b, checks: {others}}}]"
    run = read_ci_file(save("t.yaml", f"agent: {{url: 'http://a.example', body: {body}}}\ncases: {cases}"), {}, "t")
    first, second = (case["design"]["turns"][0]["checks"] for case in run.cases)
    assert (first, second[0]["value"], run.config.message_config["body"]["checks"][0]["value"]) == (AS_TYPED, 1.5, 1.5)


def test_tables_and_promptfoos_assertions_can_be_exact(turns):
    folding = {"type": "contains", "value": "a"}
    exact = folding | {"exact": True}
    rows = turns("a.csv", "exact,input,contains,latency\nyes,hi,a,5\nno,ho,a,\n")
    assert [row["checks"] for row in rows] == [[exact, {"type": "latency", "value": 5}], [folding]]
    assert turns("a.json", config(exact))[0]["checks"] == [exact]


def test_a_variable_is_filled_into_another(turns):
    variables = {"input": "Is {{ plan }} in {{unknown}} {{7*7}}?", "plan": "{{tier}} plan", "tier": "Pro"}
    test = {"vars": variables, "assert": [{"type": "not-contains", "value": "{{plan}}"}]}
    assert turns("a.json", json.dumps([test])) == [
        {"input": "Is Pro plan in {{unknown}} {{7*7}}?", "checks": [{"type": "not-contains", "value": "Pro plan"}]}
    ]


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"q": "{{a}}", "a": "{{q}}"}, "leads back to itself"),
        ({"q": "{{a | upper}}", "a": "b"}, "Nunjucks"),
        ({"q": "{% if a %}b{% endif %}", "a": "b"}, "Nunjucks"),
        ({"q": "{{env.PLAN}}"}, "Nunjucks"),
        ({"q": "{{v0}}", "v9": "x"} | {f"v{n}": f"{{{{v{n + 1}}}}}" * 50 for n in range(9)}, "at most 100,000"),
        ({"q": "{{v0}}"} | {f"v{n}": f"{{{{v{n + 1}}}}}" for n in range(2000)}, "deep"),
    ],
    ids=range(6),
)
def test_a_variable_that_cannot_be_filled_is_refused(refusal, variables, cause):
    assert cause in refusal("a.json", config(prompts=["{{q}}"], tests=[{"vars": variables}]))


@pytest.mark.parametrize(
    ("listed", "items"),
    [('"2,500",available', ["2,500", "available"]), (r'a , "b ""c"" \"d\"" ,5" disk', ["a", 'b "c" "d"', '5" disk'])],
)
def test_a_quoted_item_of_an_expected_cell_keeps_its_commas(turns, listed, items):
    assert turns("a.tsv", f"q\t__expected\nhi\tcontains-all:{listed}")[0]["checks"][0]["value"] == items


def test_a_quote_that_is_left_open_in_a_list_is_refused(refusal):
    assert "must end with" in refusal("a.tsv", 'q\t__expected\nhi\tcontains-all:"2,500,available')


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", json.dumps([{"input": str(n)} for n in range(30)], indent=2), "ends in .json,"),
        ("a.jsonl", '[{"input": "a"}]', "ends in .json,"),
        ("a.jsonl", json.dumps({"cases": [{"input": "a"}]}, indent=2), "ends in .json,"),
        ("a.json", '{"input": "a"}\n{"input": "b"}\n', "ends in .jsonl"),
        ("a.json", '```json\n[{"input": "a"}]\n```', "code fence"),
        ("a.tsv", 'input\tjson-schema\nhi\t```json {"required": ["a"]}```', "code fence"),
        ("a.csv", "```csv\ninput\nhi\n```", "code fence"),
    ],
    ids=range(7),
)
def test_json_in_the_wrong_wrapping_is_one_fault_that_names_the_cause(refusal, name, content, cause):
    (fault,) = refusal(name, content).splitlines()
    assert cause in fault


def test_each_sheet_that_is_skipped_is_named_unless_it_is_empty(save):
    book = openpyxl.Workbook()
    for title, header in {"One": "input", "Two": "question", "Old": "input"}.items():
        book.create_sheet(title).append([header])
        book[title].append(["hi"])
    book["Old"].sheet_state = "hidden"
    warnings = []
    assert len(read_cases(save("a.xlsx", saved(book)), warnings.append)) == 1
    read_ci_file(save("t.yaml", "agent: {url: 'http://a.example'}\ncases: a.xlsx"), {}, "t", warnings.append)
    assert warnings == 2 * [
        "a.xlsx, sheet 'Two' was skipped: it has no header with `input` or `__expected`.",
        "a.xlsx, sheet 'Old' was skipped: it is hidden.",
    ]
