"""From a file and an agent's answer to the exit code, and from the API's JSON to a stored check."""

import json
from contextlib import closing

import openpyxl
import pytest
from junitparser import JUnitXml

from tests.support.api import PUBLIC
from tests.support.processes import Home
from tests.support.stub_agent import Raw

STREAMS = {
    "failed": [{"reply": "Sure"}, {"event": "error"}],
    "price": [{"reply": "10.59"}],
    "curly": [{"reply": "I can\u2019t"}],
    "mention": [{"reply": "There was an error, and I can\u2019t fix it."}],
}
FILE = """
agent: {url: URL, stream: sse}
cases:
  - {input: failed, checks: [{type: not-contains, value: refund}]}
  - {input: price, checks: [{type: contains, value: 10.50}]}
  - {input: curly, checks: [{type: not-contains, value: "can't"}]}
  - {input: mention, checks: [{type: not-contains, value: "can't", exact: true}]}
"""


def test_a_run_judges_what_a_reader_would_have_seen(tmp_path, stub):
    agent = stub(lambda asked: Raw(200, [f"data: {json.dumps(each)}\n\n" for each in STREAMS[asked.json["message"]]]))
    with closing(Home(tmp_path)) as home:
        (home.folder / "t.yaml").write_text(FILE.replace("URL", agent.url))
        home.run("run", "t.yaml", "--junit", "out.xml", exit=1)
        cases = JUnitXml.fromfile(str(home.folder / "out.xml"))
    outcomes = {case.name: [type(each).__name__ for each in case.result] for suite in cases for case in suite}
    assert outcomes == {"failed": ["Error"], "price": ["Failure"], "curly": ["Failure"], "mention": []}


@pytest.mark.usually_on("sqlite")
def test_the_api_keeps_the_digits_of_a_text_check(api):
    checks = '[{"type": "contains", "value": 10.50, "exact": true}]'
    body = f'{{"type": "simple", "design": {{"turns": [{{"input": "Hi", "checks": {checks}}}]}}}}'
    made = api.call("POST", f"{PUBLIC}/test-cases", 201, data=body, headers={"Content-Type": "application/json"})
    assert made["design"]["turns"][0]["checks"] == [{"type": "contains", "value": "10.50", "exact": True}]


def test_a_run_and_an_import_name_the_sheet_that_they_skipped(tmp_path, stub):
    book = openpyxl.Workbook()
    book.active.append(["input", "contains"])
    book.active.append(["Hi", "Hello"])
    book.create_sheet("Returns").append(["question", "answer"])
    with closing(Home(tmp_path)) as home:
        book.save(home.folder / "a.xlsx")
        (home.folder / "t.yaml").write_text(f"agent: {{url: '{stub(lambda _: 'Hello').url}'}}\ncases: a.xlsx")
        assert "sheet 'Returns' was skipped" in home.run("run", "t.yaml").stderr
        assert "sheet 'Returns' was skipped" in home.json("import", "a.xlsx")["warnings"][0]
