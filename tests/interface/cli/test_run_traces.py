"""`traces: true` in a CI file, for agents that run in an interpreter of their own."""

import json
from contextlib import closing

import pytest

from tests.support.agent_packages import NO_TELEMETRY, agents_python
from tests.support.processes import Home

pytestmark = pytest.mark.usually_on("sqlite")

PYDANTIC_AI = """
from pydantic_ai import Agent
from pydantic_ai.models.test import TestModel

Agent.instrument_all()

def find_order(number: int) -> str:
    return "shipped"

def refund(number: int) -> str:
    return "refunded"

async def answer(message):
    if message == "silent":
        return "Nothing was traced."
    model = TestModel(call_tools=[message])
    return (await Agent(model, tools=[find_order, refund]).run(message)).output
"""

COMMAND = """
import json, sys
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.propagate import extract
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

provider = TracerProvider()
provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
for body in map(json.loads, sys.stdin):
    name, kind = body["message"], {"openinference.span.kind": "TOOL"}
    if name != "silent":
        provider.get_tracer("agent").start_span(name, extract(body), attributes=kind).end()
    print(json.dumps({"reply": "Done."}), flush=True)
"""

VERDICTS = {"find_order": "PASS", "refund": "FAIL", "silent": "INCONCLUSIVE"}


def verdicts(home, code, agent, **environment):
    checks = [{"type": "not-called", "tool": "refund"}]
    cases = [{"title": name, "input": name, "checks": checks} for name in VERDICTS]
    (home.folder / "agent.py").write_text(code)
    (home.folder / "testigo.yaml").write_text(json.dumps({"agent": agent | {"traces": True}, "cases": cases}))
    run = home.json("run", exit=1, **NO_TELEMETRY, **environment)
    return {each["name"]: each["verdict"] for each in run["scenarios"]}


def test_a_function_needs_no_glue(tmp_path):
    agent = {"python": "agent.py:answer", "interpreter": str(agents_python())}

    with closing(Home(tmp_path)) as home:
        assert verdicts(home, PYDANTIC_AI, agent) == VERDICTS


def test_a_command_exports_to_the_server_with_no_options(tmp_path, api, service):
    agent = {"command": [str(agents_python()), "agent.py"], "trace_wait_ms": 2000}

    with closing(Home(tmp_path)) as home:
        assert verdicts(home, COMMAND, agent, TESTIGO_URL=service.url, TESTIGO_API_KEY=api.key) == VERDICTS
