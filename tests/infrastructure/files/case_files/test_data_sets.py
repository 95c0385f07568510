import io
import json

import openpyxl
import pytest

from domain.common.errors import Invalid
from infrastructure.files.case_files import read_cases, require_distinct
from infrastructure.files.case_files.mappings import parse_mapping

Q, A = "Which river?", "The Ebro"
CHAT = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": Q}]
SQUAD = {"context": "It floods.", "qas": [{"id": "1", "question": Q, "answers": [{"text": A}, {"text": A}]}]}

SHAPES = {
    "gsm8k.jsonl": ({"question": Q, "answer": A}, "question", "answer", {}),
    "squad.json": (
        {"version": "1.1", "data": [{"title": "Rivers", "paragraphs": [SQUAD]}]},
        "question",
        "answers[*].text",
        {"rows": "data[*].paragraphs[*].qas"},
    ),
    "squad-flat.jsonl": (
        {"question": Q, "answers": {"text": [A], "answer_start": [3]}},
        "question",
        "answers.text",
        {},
    ),
    "truthfulqa.csv": (f"Type,Question,Best Answer,Correct Answers\nx,{Q},{A},a; b", "Question", "Best Answer", {}),
    "alpaca.json": ([{"instruction": Q, "input": "", "output": A}], "{{instruction}}\n\n{{input}}", "output", {}),
    "dolly.jsonl": ({"instruction": Q, "context": "", "response": A, "category": "qa"}, "instruction", "response", {}),
    "mmlu.csv": (f"Which,river?,b,c,d,{A}", "{{A}} {{B}}", "F", {"header": False}),
    "openai-evals.jsonl": ({"input": CHAT, "ideal": [A]}, "input[-1].content", "ideal", {}),
    "deepeval.json": ([{"input": Q, "actual_output": "No", "expected_output": A}], "input", "expected_output", {}),
    "ragas.jsonl": ({"user_input": Q, "response": "No", "reference": A}, "user_input", "reference", {}),
    "langsmith.jsonl": ({"inputs": {"q": Q}, "outputs": {"a": A}}, "inputs.q", "outputs.a", {}),
    "langsmith.csv": (f'inputs,outputs.a\n"{{""q"": ""{Q}""}}",{A}', "inputs.q", "outputs.a", {}),
    "bitext.csv": (f"flags,instruction,category,intent,response\nB,{Q},X,y,{A}", "instruction", "response", {}),
    "bbh.json": ({"canary": "x", "examples": [{"input": Q, "target": A}]}, "input", "target", {}),
    "pubmedqa.json": ({"17": {"QUESTION": Q, "LONG_ANSWER": A}}, "QUESTION", "LONG_ANSWER", {"rows": "*"}),
    "mt-bench.jsonl": ({"question_id": 1, "turns": [Q, "Why?"], "reference": [A, ""]}, "turns[0]", "reference[0]", {}),
    "hotpotqa.json": ([{"_id": "a", "question": Q, "answer": A, "context": [["t", ["s"]]]}], "question", "answer", {}),
    "faq.yaml": (f"faq:\n- q: {Q}\n  a: {A}", "q", "a", {}),
}


@pytest.fixture
def mapped(save):
    def mapped(name, content, warn=print, **mapping):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        rows = read_cases(save(name, content), warn, parse_mapping(mapping, ""))
        require_distinct(rows)
        return [row.given | row.given["design"]["turns"][0] for row in rows]

    return mapped


@pytest.mark.parametrize("name", SHAPES)
def test_the_shapes_of_public_data_sets_are_read(mapped, name):
    content, message, expected, more = SHAPES[name]
    [case] = mapped(name, content, input=message, expected_output=expected, **more)
    assert (case["input"], case["expected_output"]) == (Q, A)


def test_other_fields_are_kept_and_a_rows_braces_stay_text(mapped):
    row = {"q": "Cancel {{Order Number}} {{secret}} ${HOME}", "secret": "x", "context": ["a"], "price": 1.5}
    [case] = mapped("d.jsonl", row, input="Hi. {{q}}")
    assert case["input"] == f"Hi. {row['q']}"
    assert case["metadata"] == {"secret": "x", "context": ["a"], "price": 1.5}
    assert mapped("d.jsonl", row, input="q", metadata=["price"])[0]["metadata"] == {"price": 1.5}
    assert mapped("squad.json", {"title": "T", **SQUAD}, input="{{context}}", rows="qas")[0]["input"] == "It floods."


@pytest.mark.parametrize("name", ["d.json", "d.yaml"])
def test_numbers_keep_their_digits_and_lists_their_items(mapped, name):
    content = '[{"q": "x", "a": 10.50, "n": 0, "all": ["Paris, France", 7], "one": "Paris, France"}]'
    mapping = {"expected_output": "n", "contains": "a", "contains-any": "all", "contains-all": "one"}
    [case] = mapped(name, content, input="q", **mapping)
    assert case["expected_output"] == "0"
    assert [check["value"] for check in case["checks"]] == ["10.50", ["Paris, France", "7"], ["Paris, France"]]


def test_a_workbook_is_read_below_its_title_and_repeated_questions_stay_apart(mapped):
    book, data, warnings = openpyxl.Workbook(), io.BytesIO(), []
    for row in [("Our FAQ",), ("Question", "Answer", "contains"), ("Hi", "a; b", "x"), ("Hi", None, "x")]:
        book.active.append(row)
    book.create_sheet("Notes").append(["Written in March"])
    book.save(data)
    mapping = {"contains-any": "answer", "separator": ";"}
    first, second = mapped("d.xlsx", data.getvalue(), warnings.append, input="question", **mapping)
    assert (first["checks"][0]["value"], second["title"], second["checks"]) == (["a", "b"], "Hi (2)", [])
    for warning, part in zip(
        warnings, ["'Notes' was skipped", "row 4: 'answer' is empty", "checks nothing"], strict=True
    ):
        assert part in warning


@pytest.mark.parametrize(
    ("name", "content", "mapping", "cause"),
    [
        ("d.jsonl", '{"q": "a", "a": 1}\n\n{"q": "b"}', {"expected_output": "a"}, "line 3, expected_output (a): The"),
        ("d.json", '[{"q": "a"},\n{"r": "b"}]', {}, "line 2, [1], input (q): The row has no field 'q'. It has r."),
        ("d.json", [{"q": "a", "a": [{"t": 1}]}], {"contains-any": "a[*].x"}, "no field 'a[*].x'"),
        ("d.json", [{"q": CHAT}], {}, "q[-1].content"),
        ("d.json", [{"q": "a", "a": ["x", "y"]}], {"contains": "a"}, "several values"),
        ("d.json", {"train": [{"q": "a"}], "test": [{"q": "b"}]}, {}, "lists of objects at train, test"),
        ("d.json", ["a"], {}, "must be an object"),
        ("d.csv", "q,a\nx,y,z", {}, "line 2, column C"),
        ("d.csv", 'q,a\nx,y\n"open,z', {}, "line 3: The row cannot be read"),
        ("d.csv", "q,q\nx,y", {}, "Two columns"),
        ("d.csv", "q,a\nx,y", {"contians": "a"}, "Did you mean 'contains'?"),
    ],
)
def test_a_fault_is_named_with_its_line(mapped, name, content, mapping, cause):
    with pytest.raises(Invalid) as raised:
        mapped(name, content, input="q", **mapping)
    assert cause in str(raised.value)


@pytest.mark.parametrize("old", ["actual_output", "output", "response", "answer"])
@pytest.mark.parametrize("asked", ["input", "question"])
def test_without_a_mapping_the_fields_are_listed_and_no_old_answer_is_suggested(refusal, asked, old):
    for name, content in [("d.jsonl", json.dumps({asked: "a", old: "b"})), ("d.csv", f"{asked},{old}\na,b")]:
        said = refusal(name, content)
        assert f"Its fields are {asked}, {old}." in said and "Did you mean" not in said
        assert f"cases: {{file: {name}, input: {asked}, expected_output: FIELD}}" in said


def test_a_misspelt_check_is_not_taken_for_a_data_set(refusal):
    assert "--map" not in refusal("d.csv", "input,contians\na,b")
