"""The examples on agent frameworks, each in an environment that has the framework and not Testigo."""

import ast
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.agent_packages import NO_TELEMETRY, agents_python
from tests.support.processes import Home

EXAMPLES = Path(__file__).parents[1] / "examples" / "frameworks"
LABELS = ["pydantic-ai", "LangGraph", "OpenAI Agents"]


@pytest.fixture
def home(tmp_path):
    with closing(Home(tmp_path)) as home:
        home.environment |= NO_TELEMETRY | {"VIRTUAL_ENV": str(agents_python().parents[1])}
        yield home


def test_each_example_passes(home):
    agents = home.json("run", EXAMPLES / "testigo.yaml")["agents"]

    assert {each["label"]: each["run"]["counts"]["pass"] for each in agents} == dict.fromkeys(LABELS, 3)


def test_each_flawed_twin_fails_because_it_did_not_ask_first(home):
    done = home.run("run", EXAMPLES / "flawed.yaml", exit=1)

    sections = done.stdout.split("\n== ")[1:]
    assert [each.partition(" ==")[0] for each in sections] == LABELS
    for section in sections:
        assert "2 passed, 1 failed, 0 inconclusive" in section
        assert "FAIL Cancel an order once the customer has said yes" in section
        assert [line.strip() for line in section.splitlines() if len(line) - len(line.lstrip()) == 4] == ["asked_first"]


@pytest.mark.parametrize("name", ["with_pydantic_ai.py", "with_langgraph.py", "with_openai_agents.py"])
def test_an_example_has_under_15_lines_with_its_imports(name):
    source = (EXAMPLES / name).read_text()
    _docstring, *statements = ast.parse(source).body

    glue = [ast.get_source_segment(source, each) for each in statements if getattr(each, "name", "") != "flawed"]

    assert len("\n".join(glue).splitlines()) < 15
