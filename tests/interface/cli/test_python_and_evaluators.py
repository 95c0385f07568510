"""A CI file with code of its own and a choice of evaluators, from the command to the verified log."""

import json
from contextlib import closing

import pytest

from tests.support.models import KEY, model
from tests.support.processes import Home

CODE = """
def is_short(reply):
    return len(reply) < 5, f"it has {len(reply)} characters"

def forgets_to_return(reply):
    len(reply)

def is_open(state):
    return state["orders"]["1"]["status"] == "open"
"""
FILE = """
agent: {url: URL}
evaluate: {evaluators: [checks, comparison, consistency]}
worlds: world.yaml
scenarios: scenario.yaml
cases:
  - {input: Hi, expected_output: Hi, checks: [{type: python, value: "checks.py:is_short"}]}
  - {input: Good morning, checks: [{type: python, value: "checks.py:is_short"}]}
  - {user: {opening: Hi, replies: [{say: Ok, times: 1}]}, checks: [{type: contains, value: Ok}]}
  - {input: Bye, checks: [{type: python, value: "checks.py:forgets_to_return"}]}
"""
FILES = {
    "checks.py": CODE,
    "world.yaml": "{key: w, state: {orders: {'1': {status: open}}}, tools: {ping: {answers: [{result: 1}]}}}",
    "scenario.yaml": "{key: s, name: S, world: w, turns: [Hi], checks: [{type: python, value: 'checks.py:is_open'}]}",
}


def test_a_run_makes_the_calls_that_it_announced_and_is_judged_by_its_own_code(tmp_path, stub):
    asked = []
    agent = stub(lambda request: request.json["message"])
    provider = stub(model(lambda _, data: asked.append(data) or {"score": 1, "explanation": "Fine."}))
    settings = {"TESTIGO_AI_BASE_URL": f"{provider.url}/v1", "TESTIGO_AI_MODEL": "m", "TESTIGO_AI_API_KEY": KEY}
    with closing(Home(tmp_path)) as home:
        for name, text in {**FILES, "t.yaml": FILE.replace("URL", agent.url)}.items():
            (home.folder / name).write_text(text)
        done = home.run("run", "t.yaml", "--json", exit=1, **settings)
        home.run("audit", "verify")
    assert "Run 1 will make 3 calls to the AI provider: 2 for evaluators, 1 for notes on scenarios." in done.stderr
    assert len(asked) == 3
    assert json.loads(done.stdout)["counts"] == {"pass": 3, "fail": 1, "inconclusive": 1, "total": 5}
    assert "it has 12 characters" in done.stderr
    assert "checks.py, line 5: forgets_to_return returned None" in done.stderr


@pytest.mark.usually_on("sqlite")
def test_an_unknown_evaluator_or_a_bad_import_is_refused_before_the_run(api, stub):
    def refusal(code="", **more):
        check = {"type": "python", "value": "ok", "code": f"{code}\ndef ok(): return True"}
        cases = [{"design": {"turns": [{"input": "Hi", "checks": [check]}]}}]
        return api.post("/v1/file-runs", {**file, "cases": cases, **more}, 400)["detail"]

    file = {"file": "t.yaml", "protocol": "http", "config": {"base_url": stub(lambda _: "Hi").url}}
    assert "Did you mean 'comparison'?" in refusal(evaluators=["comparsion"])
    assert "line 1: ModuleNotFoundError" in refusal("import requests")
    assert not api.get("/v1/test-runs")["data"]
