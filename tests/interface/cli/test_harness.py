"""The part of Testigo that runs in the user's interpreter."""

import ast
import inspect
import json
import subprocess
from pathlib import Path
from typing import Literal

from domain.sandboxes.billing.tools import billing_tools
from interface.client.programs import harness
from tests.support.agent_packages import NO_TELEMETRY, agents_python

FRAMEWORKS = """
import json, runpy, sys
from agents import function_tool
from langchain_core.utils.function_calling import convert_to_openai_function
from pydantic_ai import Tool

tools = runpy.run_path(sys.argv[1])["tools_of"]({"tools": json.load(sys.stdin)})
describers = [
    lambda tool: Tool(tool).tool_def.parameters_json_schema,
    lambda tool: convert_to_openai_function(tool)["parameters"],
    lambda tool: function_tool(tool, strict_mode=False).params_json_schema,
]
print(json.dumps([{name: describe(tool) for name, tool in tools.items()} for describe in describers]))
"""


def test_it_has_the_syntax_of_python_3_9():
    assert ast.parse(Path(harness.__file__).read_text(), feature_version=(3, 9)).body


def test_frameworks_describe_billings_tools_as_the_world_does():
    tools = json.dumps([each.as_function() for each in billing_tools()])
    command = [agents_python(), "-c", FRAMEWORKS, harness.__file__]

    done = subprocess.run(command, input=tools, env=NO_TELEMETRY, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    for described in json.loads(done.stdout):
        for tool in billing_tools():
            assert described[tool.name]["properties"].keys() == tool.parameters["properties"].keys()
            assert set(described[tool.name].get("required", ())) == set(tool.parameters["required"])
        arguments = described["subscriptions_update"]["properties"]
        assert "keep_as_draft" in json.dumps(arguments["pause_collection"])
        assert "Seconds since 1970" in arguments["cancel_at"]["description"]


def test_a_tool_has_names_that_python_allows_and_sends_the_worlds_own(stub):
    properties = {"note": {"type": "string"}, "from": {"enum": ["a", "b"]}, "to-id": {"type": "integer", "default": 2}}
    described = {"name": "move", "parameters": {"properties": properties, "required": ["from"]}}
    world = stub(lambda request: {"result": request.json})
    move = harness.tools_of({"url": world.url, "api_key": "key", "tools": [{"function": described}]})["move"]

    parameters = inspect.signature(move).parameters

    assert list(parameters) == ["from_", "note", "to_id"]
    assert (parameters["from_"].annotation, parameters["to_id"].default) == (Literal["a", "b"], 2)
    assert move("a", note=None, to_id=3) == {"from": "a", "to-id": 3}
