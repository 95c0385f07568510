import json

import pytest

from domain.checks import check_reply
from domain.common.errors import Invalid
from infrastructure.files.case_files.reading import read_cases, read_upload

RUBRIC = {"type": "llm-rubric", "value": "It is polite."}


def config(*assertions, **top):
    return json.dumps({"tests": [{"vars": {"q": "hi"}, "assert": assertions}]} | top)


def test_the_prompt_is_filled_and_default_assertions_come_first(read):
    content = """
providers: [echo]
prompts: ["In {{ language }}: {{q}}"]
defaultTest:
  vars: {language: Spanish}
  assert: [{type: latency, threshold: 900}]
tests:
  - description: Greeting
    vars: {q: "say {{language}}", answer: hola}
    assert: [{type: contains, value: "{{answer}}", weight: 2}]
"""
    checks = [{"type": "latency", "value": 900}, {"type": "contains", "value": "hola"}]
    turn = {"input": "In Spanish: say Spanish", "checks": checks}
    assert read("promptfooconfig.yaml", content) == [{"title": "Greeting", "design": {"turns": [turn]}}]


def test_tests_and_the_prompt_can_be_in_other_files(save, turns):
    save("prompt.txt", "Q: {{q}}\n")
    save("one.csv", "q\na\ninput\n")
    save("more-1.yaml", "- vars: {q: b}")
    content = config(prompts="file://prompt.txt", tests=["file://one.csv", "file://more-*.yaml", {"vars": {"q": 1.0}}])
    assert [turn["input"] for turn in turns("c.json", content)] == ["Q: a", "Q: input", "Q: b", "Q: 1"]


def test_each_prompt_makes_a_case_of_each_test(save, read):
    save("two.txt", "A {{q}}\n---\nB {{q}}\n")
    prompts = ["file://two.txt", {"label": "terse", "raw": "C {{q}}"}]
    cases = read("c.json", config(prompts=prompts, tests=[{"description": "Hi", "vars": {"q": "x"}}]))
    assert [(each["title"], each["design"]["turns"][0]["input"]) for each in cases] == [
        ("Hi (two.txt 1)", "A x"),
        ("Hi (two.txt 2)", "B x"),
        ("Hi (terse)", "C x"),
    ]


@pytest.mark.parametrize(
    ("test", "message", "values"),
    [
        ({"vars": {"q": "file://{folder}/q.txt"}}, "Say {{q}} {% x %}", []),
        ({"vars": "file://{folder}/vars.yaml"}, "Hello", []),
        (
            {"vars": {"q": "a"}, "assert": [{"type": "contains-any", "value": "file://{folder}/a.json"}]},
            "a",
            [["b, c"]],
        ),
    ],
)
def test_only_the_client_reads_the_files_that_a_test_names(save, turns, tmp_path, test, message, values):
    save("q.txt", "Say {{q}} {% x %}\n")
    save("vars.yaml", "q: Hello")
    save("a.json", '["b, c"]')
    content = config(tests=[test]).replace("{folder}", str(tmp_path))
    [turn] = turns("c.json", content)
    assert (turn["input"], [check["value"] for check in turn["checks"]]) == (message, values)
    with pytest.raises(Invalid, match="cannot name other files"):
        read_upload("c.json", content.encode())


@pytest.mark.parametrize("place", ["defaultTest", "test"])
def test_a_judge_that_the_file_names_is_not_used_and_a_warning_says_so_once(save, place):
    named, test = {"options": {"provider": "openai:big"}}, {"vars": {"q": "hi"}}

    def warnings_of(test):
        top = {"tests": [test | named] * 2} if place == "test" else {"tests": [test] * 2, "defaultTest": named}
        read_cases(save("c.json", json.dumps(top)), (warnings := []).append)
        return warnings

    [warning] = warnings_of(test | {"assert": [RUBRIC]})
    assert "`options.provider` has no effect" in warning
    assert not warnings_of(test)


def test_similar_becomes_a_rubric_and_says_so(save):
    warnings = []
    [row] = read_cases(save("t.csv", "q,__expected\nhi,similar(0.8):Good day"), warnings.append)
    [check] = row.given["design"]["turns"][0]["checks"]
    assert check["type"] == "rubric" and check["value"].endswith('at least one of these texts: ["Good day"]')
    assert "`threshold` has no effect" in warnings[0]


@pytest.mark.parametrize(
    ("kind", "value", "good", "bad"),
    [
        ("icontains-all", ["ONE", "two"], "one Two", "one"),
        ("icontains-any", ["A.B", "SÍ"], "sí", "axb"),
        ("not-icontains-any", "one, two", "three", "TWO"),
        ("is-json", {"required": ["id"]}, '{"id": 1}', "{}"),
        ("is-json", "required: [id]", '{"id": 1}', "{}"),
        ("not-is-json", None, "text", "{}"),
        ("equals", {"a": 1}, '{ "a": 1 }', '{"a": 2}'),
    ],
)
def test_an_assertion_keeps_its_meaning(turns, kind, value, good, bad):
    [turn] = turns("c.json", config({"type": "assert-set", "assert": [{"type": kind, "value": value}]}))
    assert [all(each.passed for each in check_reply(turn["checks"], reply, 1)) for reply in (good, bad)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (config({"type": "javascript", "value": "true"}), "'javascript' is not supported"),
        (config(defaultTest={"assert": [{"type": "not-llm-rubric"}]}), "defaultTest.assert[0].type"),
        (config({"type": "contains", "value": "a", "transform": "x"}), "transform: is not a known field"),
        (config({"type": "contains", "value": "a", "weight": 0}), "weight of 0"),
        (config({"type": "not-contains", "value": "file://a.py"}), "not loaded"),
        (config({"type": "not-contains", "value": "{{missing}}"}), "'missing' has no value"),
        (config({"type": "assert-set", "threshold": 0.5, "assert": []}), "`threshold` is not supported"),
        (config({"type": "is-json", "value": {"type": "string", "format": "email"}}), "`format`"),
        (config(defaultTest={"threshold": 0.5}), "threshold"),
        (config(defaultTest={"options": {"transform": "x"}}), "transform: is not a known field"),
        (config(RUBRIC, defaultTest={"options": {"rubricPrompt": "x"}}), "`options.rubricPrompt` is not supported"),
        (config(prompts=[{"label": "a", "raw": "{{q}}"}] * 2), "Two prompts are called"),
        (config(prompts=["{{q | upper}}"]), "Nunjucks"),
        (config(prompts=["{% if q %}a{% endif %}"]), "Nunjucks"),
        (config(prompts=["file://chat.json"]), "chat.json"),
        (config(scenarios=[]), "scenarios: is not a known field"),
        (config(tests=[{"vars": {"q": ["a", "b"]}}]), "one text"),
        (config(tests=[{"vars": {"q": "a", "r": "b"}}]), "exactly one variable"),
        (config(tests=[{"vars": {"q": "a"}, "asert": []}]), "Did you mean 'assert'?"),
        (config(tests="file://gone.csv"), "cannot be read"),
        (config(tests="file://c.json"), "must be a list"),
    ],
    ids=lambda value: value[-25:],
)
def test_what_cannot_be_honoured_is_named(refusal, content, cause):
    assert cause in refusal("c.json", content)


@pytest.mark.parametrize(
    ("cell", "check"),
    [
        ("Paris", {"type": "equals", "value": "Paris"}),
        ("note: 10:30", {"type": "equals", "value": "note: 10:30"}),
        ("not-contains: a:b", {"type": "not-contains", "value": "a:b"}),
        ("contains-any:a, b", {"type": "contains-any", "value": ["a", "b"]}),
        ("is-json", {"type": "is-json"}),
        ("latency(500)", {"type": "latency", "value": 500}),
    ],
)
def test_an_expected_cell(read, cell, check):
    [given] = read("t.csv", f'__description,question,__expected1,__expected2\nT,hi,,"{cell}"')
    assert given == {"title": "T", "design": {"turns": [{"input": "hi", "checks": [check]}]}}


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("q,__expected\nhi,bleu(0.8):hello", "line 2, column B (__expected): The assertion 'bleu' is not"),
        ("q,__expected\nhi,fn:true", "line 2, column B (__expected): The assertion 'fn' is not"),
        ("q,__expected\nhi,contians:a", "line 2, column B (__expected): The assertion 'contians' is not"),
        ("q,__expected,__expcted2\nhi,a,b", "line 1, column C (__expcted2): This column is not supported. Did you"),
        ("input,__expected,_expected2\nhi,a,b", "line 2, column C (_expected2): Nothing uses"),
        ("q,__expected,__threshold\nhi,a,0.5", "line 2, column C (__threshold): "),
    ],
)
def test_a_tables_fault_is_named_with_its_column(refusal, content, start):
    assert refusal("t.csv", content).startswith(f"t.csv, {start}")
