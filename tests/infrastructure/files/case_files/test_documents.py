import json

import pytest

from domain.common.errors import Invalid
from infrastructure.files.case_files import cases_in
from infrastructure.files.yaml_files import read_yaml

CHECKS = [{"type": "contains", "value": "sí"}]
CASE = {"title": "A", "input": "hi", "expectedOutput": 42, "checks": CHECKS, "tags": "x, y"}
TURN = {"input": "hi", "expected_output": "42", "checks": CHECKS}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps([CASE], indent="\t")),
        ("a.JSON", json.dumps({"items": [CASE]}).encode("utf-16")),
        ("a.json", json.dumps({"tests": [CASE]}).encode("utf-8-sig")),
        ("a.jsonl", "\r\n" + json.dumps(CASE) + "\r\n"),
        ("a.yml", f"cases:\n- {json.dumps(CASE, ensure_ascii=False)}".encode("cp1252")),
    ],
)
def test_objects_read_the_same_in_every_format(read, name, content):
    assert read(name, content) == [{"title": "A", "tags": ["x", "y"], "design": {"turns": [TURN]}}]


def test_a_conversation_keeps_its_turns_and_probe(read):
    probe = {"url": "http://127.0.0.1/state", "checks": [{"type": "changed", "path": "plan"}]}
    design = {"turns": [TURN, {"input": "bye", "checks": []}], "probe": probe}
    assert (
        read("a.json", json.dumps([design, {"type": "conversational", "design": design}])) == [{"design": design}] * 2
    )


def test_an_assistants_message_is_an_expected_output(turns):
    content = "- turns: [{role: user, content: hi}, {role: assistant, content: hello}]"
    assert turns("a.yaml", content) == [{"input": "hi", "expected_output": "hello", "checks": []}]


@pytest.mark.parametrize(
    ("name", "content", "place", "cause"),
    [
        ("a.yaml", "- input: a\n- input: b\n  cheks: []", ", line 3, column 3, [1].cheks", "Did you mean 'checks'?"),
        ("a.yaml", "- input: a\n  contains: b", ", line 2, column 3", "goes in a list"),
        ("a.yaml", "- input: 10.50", ", line 1, column 3", "quotes"),
        ("a.yaml", "- turns: [{input: a}]\n  input: b", ", line 2", "beside `turns`"),
        ("a.yaml", "- turns: [{input: a}]\n  checks: [{type: no-pii, turn: 2}]", ", line 2", "only 1 turn"),
        ("a.yaml", "- turns: [" + "{input: a}," * 101 + "]", ", line 1", "1 to 100"),
        ("a.yaml", "- input: a\n  probe: {url: b}", ", line 2, column 3, [0].probe.checks", "at least one"),
        ("a.yaml", "- input: a\n\t- b", ", line 2", "not valid YAML"),
        ("a.yaml", "# none yet", ":", "no cases"),
        ("a.json", '[\n {"input": "a",\n  "checks": [{"type": "regx"}]}]', ", line 3, column 15", "'regex'"),
        ("a.json", '[{"input": "a", "checks": [], "checks": []}]', ":", "twice"),
        ("a.json", '{"cases": [], "tests": []}', ", line 1", "one list"),
        ("a.jsonl", '{"input": "a"}\n\n{"input": }', ", line 3", "column 11"),
        ("a.xls", "input", ":", ".xlsx"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_place(refusal, name, content, place, cause):
    text = refusal(name, content)
    assert text.startswith(name + place)
    assert cause in text


def test_an_inline_list_is_placed_in_its_file(save):
    source = save("testigo.yaml", "agent: {}\ncases:\n  - input: a\n  - title: b\n")
    listed = read_yaml(source.read_bytes())["cases"]
    assert [row.place for row in cases_in(listed[:1], source, "cases")] == ["testigo.yaml, line 3, cases[0]"]
    with pytest.raises(Invalid, match=r"^testigo.yaml, line 4, column 5, cases\[1\].input: "):
        cases_in(listed, source, "cases")
