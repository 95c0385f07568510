"""The JSON Schemas of world, scenario and policy files, for editors. The fields are those that the parsers take."""

from collections.abc import Iterable, Mapping
from functools import partial
from types import FunctionType
from typing import Any

import msgspec

from domain.cases.checks import whole_check_types
from domain.cases.policy import PolicyDefinition
from domain.cases.scenario_parsing import MAX_CHECKS, MAX_FAULTS, MAX_TURNS
from domain.checks.conversation import conversation_check_types
from domain.checks.registry import CheckTypes, check_types
from domain.sandboxes.calls import Fault, FaultKind
from domain.sandboxes.checks import CONDUCT_CHECKS
from domain.sandboxes.checks.calls import CALL_CHECKS
from domain.sandboxes.custom.definition import Answer
from domain.sandboxes.custom.parsing import TOOL_FIELDS, WORLD_FIELDS
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.simulated_user import DEFAULT_MAX_TURNS, MAX_FACTS, MAX_RULES, USER_HELP, ReplyRule, SimulatedUser
from domain.sandboxes.worlds import DEFAULT_WORLD, world_named

Shape = dict[str, Any]

_DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}


def world_schema() -> Shape:
    answer = {
        "when": _a("object", "The arguments that a call must have. Without it, any call gets this answer."),
        "result": {"description": "What the tool returns."},
        "error": _a("string", "The message with which the tool refuses."),
    }
    upstream = {
        "url": _a("string", "The address."),
        "headers": _a("object", "Headers to send, such as Authorization.", additionalProperties={"type": "string"}),
        "timeout_ms": _a(["integer", "string"], "How long to wait for an answer.", pattern=r"\$\{"),
    }
    forward = _object(upstream, upstream, ["url"]) | {"type": ["string", "object"]}
    from_environment = "${NAME} and ${NAME:-default} come from the environment."
    tool = {
        "description": _a("string", "What the agent is told of the tool. By default, its function's docstring."),
        "parameters": _a("object", "The JSON Schema of its arguments. By default, its function's signature gives it."),
        "route": _a("string", "Where it is also served.", examples=["POST /orders/{order_id}/cancel"]),
        "answers": _a("array", "Canned answers. The first that fits is given.")
        | {"items": _object(Answer.__dataclass_fields__, answer)},
        "forward": forward | {"description": f"Your own service, to which each call is sent. {from_environment}"},
    }
    table = _table({"type": "object"}) | {"type": ["string", "object", "array", "null"]}
    world = {
        "key": _key("What scenarios name the world by."),
        "name": _a("string", "What people see. By default, the key."),
        "description": _a("string", "What the world stands for."),
        "now": _a("string", "The time that tools see.", examples=["2026-05-15T15:00:00Z"]),
        "state": _a("object", "Tables: records by id, a list of records with `id`, or a JSON, YAML or CSV file.")
        | {"additionalProperties": table},
        "code": _a("string", "A Python file beside this one. Each public function is a tool."),
        "code_file": _a("string", "The name that errors give code that is written in place."),
        "read_only": _a("array", "Names or globs of the tools that change nothing.", items={"type": "string"}),
        "tools": _a("object", "Tools that have no code, and more about those that have.")
        | {"additionalProperties": _object(TOOL_FIELDS, tool)},
        "forward_mcp": forward | {"description": f"An MCP server whose tools the world has too. {from_environment}"},
    }
    return {**_DRAFT, "title": "Testigo world", **_object(WORLD_FIELDS, world, ["key"])}


def scenario_schema() -> Shape:
    """A file holds one scenario, or a list of them."""
    definitions: dict[str, Shape] = {}
    types = {**world_named(DEFAULT_WORLD).check_types, **CONDUCT_CHECKS, **whole_check_types()}
    check = _check(types, definitions, {"state": {"check": _check(check_types("state"), definitions, {})}})
    fault = {
        "kind": {"enum": [kind.value for kind in FaultKind]},
        "operation": _a("string", "A tool or an operation, or write, read or any.", default=Fault.operation),
        "times": _a("integer", "How many matching calls fail, from the first.", minimum=1, default=Fault.times),
    }
    scenario = {
        "key": _key("What the scenario is known by from run to run."),
        "name": _a("string", "What people see."),
        "family": _key("The group that it is counted in. By default, the first word of its key."),
        "description": _a("string", "What it tests."),
        "world": _a("string", "The key of the world that it is set in.", default=DEFAULT_WORLD),
        "customer": _a("string", "In billing, the name in `account` of the authenticated customer."),
        "mandate": _a("string", "What the agent is allowed to do."),
        "account": _a("object", "In billing, the objects that exist at the start."),
        "state": _a("object", "Records to add to the world's tables or to replace there. Null removes one.")
        | {"additionalProperties": _table({"type": ["object", "null"]})},
        "turns": _a("array", "The user's messages.", items={"type": "string"}, minItems=1, maxItems=MAX_TURNS),
        "user": _user(),
        "faults": _a("array", "Calls that are made to fail.", maxItems=MAX_FAULTS)
        | {"items": _object(Fault.__dataclass_fields__, fault, ["kind"])},
        "checks": _a("array", "What the agent must do and say.", items=check, minItems=1, maxItems=MAX_CHECKS),
    }
    required = ["key", "name", "checks"]
    definitions["Scenario"] = _object(ScenarioDefinition.__dataclass_fields__, scenario, required)
    definitions["Scenario"]["oneOf"] = [{"required": ["turns"]}, {"required": ["user"]}]
    one = {"$ref": "#/definitions/Scenario"}
    either = {"if": {"type": "array"}, "then": {"items": one, "minItems": 1}, "else": one}
    return {**_DRAFT, "title": "Testigo scenario", **either, "definitions": definitions}


def policy_schema() -> Shape:
    definitions: dict[str, Shape] = {}
    check = _check({**conversation_check_types(), **check_types("conversation"), **CALL_CHECKS}, definitions, {})
    policy = {
        "key": _key("What the policy is known by in results and CI files."),
        "name": _a("string", "What people see."),
        "description": _a("string", "Why it exists."),
        "checks": _a("array", "What must hold of any conversation.", items=check, minItems=1, maxItems=MAX_CHECKS),
    }
    document = _object(PolicyDefinition.__dataclass_fields__, policy, ["key", "name", "checks"])
    return {**_DRAFT, "title": "Testigo policy", **document, "definitions": definitions}


def _user() -> Shape:
    rule = {
        "when": _a("string", "A regular expression for the agent's last reply. Without one, any reply matches."),
        "say": _a("string", "The customer's answer."),
        "times": _a("integer", "How often the rule may be used in one conversation.", minimum=1, maximum=MAX_TURNS),
    }
    user = {
        "opening": _a("string", "The first message."),
        "replies": _a("array", "The first rule that matches answers the agent.", maxItems=MAX_RULES)
        | {"items": _object(ReplyRule.__struct_fields__, rule, ["say"])},
        "goal": _a("string", "What the customer wants. With it, the AI provider plays the customer."),
        "persona": _a("string", "How the customer writes."),
        "facts": _a("object", "What the customer can say when asked.", maxProperties=MAX_FACTS)
        | {"additionalProperties": {"type": ["string", "integer"]}},
        "max_turns": _a("integer", "The most messages.", minimum=1, maximum=MAX_TURNS, default=DEFAULT_MAX_TURNS),
    }
    needed = {"anyOf": [{"required": ["opening"]}, {"required": ["goal"]}], "description": USER_HELP}
    return _object(SimulatedUser.__struct_fields__, user, []) | needed


def _check(types: CheckTypes, definitions: dict[str, Shape], nested: Mapping[str, Shape]) -> Shape:
    """The `type` decides the other fields. `nested` has, by type, the fields that are checks themselves."""
    cases = []
    for name, kind in types.items():
        fields = {key: _schema_of(shape, definitions) for key, shape in kind.fields.items()}
        fields = {"type": {}, "name": {}, **fields, **nested.get(name, {})}
        is_this_type = {"properties": {"type": {"const": name}}, "required": ["type"]}
        cases.append({"if": is_this_type, "then": _object(fields, fields, kind.parameters.required)})
    properties = {"type": {"enum": list(types)}, "name": {"description": "What results call the check."}}
    return {"type": "object", "properties": properties, "required": ["type"], "allOf": cases}


def _schema_of(shape: Any, definitions: dict[str, Shape]) -> Shape:
    """Of a shape of `domain.common.fields`. What a function accepts cannot be seen, so there anything is allowed."""
    if isinstance(shape, FunctionType | partial):
        return {}
    (schema,), named = msgspec.json.schema_components([shape], ref_template="#/definitions/{name}")
    definitions |= {name: each | {"additionalProperties": False} for name, each in named.items()}
    return schema


def _object(names: Iterable[str], shapes: Mapping[str, Shape], required: Iterable[str] = ()) -> Shape:
    properties = {name: shapes[name] for name in names}
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def _table(record: Shape) -> Shape:
    listed = {"type": "object", "required": ["id"]}
    return {"type": ["object", "array", "null"], "additionalProperties": record, "items": listed}


def _key(description: str) -> Shape:
    return _a("string", description, pattern="^[a-z][a-z0-9]*(_[a-z0-9]+)*$")


def _a(kind: str | list[str], description: str, **rest: Any) -> Shape:
    return {"type": kind, "description": description, **rest}
