"""The variables that a template can name."""

from typing import Any

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.shapes import JsonValue
from domain.agents.connections.templates import Variables, names_in
from domain.agents.conversation import Session
from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import Fields

TURN_NAMES = ("input", "message", "history")
SESSION_NAMES = ("session_id", "attempt_id")
_SCENARIO_NAMES = ("customer_id", "mandate", "sandbox")
_IS_TRACED = "is traced"
"""It tells the turn's `traceparent` from a variable of the user's that has the same name."""


def check_variables(config: ConnectionConfig) -> None:
    environments = Fields(config.environments, "environments")
    for fields in (Fields(config.template_vars, "templateVars"), *map(environments.child, environments.values)):
        for name in fields.values:
            if name in TURN_NAMES + SESSION_NAMES:
                raise fields.invalid(name, "is a built-in variable. Choose another name.")
            fields.get(name, JsonValue)
    if config.environment not in environments.values and (
        near := did_you_mean(config.environment, environments.values)
    ):
        raise Invalid("environment", f"is not one of the environments.{near}")


def run_variables(config: ConnectionConfig, runtime_vars: Variables) -> dict[str, Any]:
    environment = (config.environments or {}).get(config.environment) or {}
    return {**(config.template_vars or {}), **environment, **runtime_vars}


def session_variables(of_run: Variables, session: Session) -> dict[str, Any]:
    """Outside a scenario its three variables are null, so that one template serves every kind of case."""
    variables = {**session.variables, **dict.fromkeys(_SCENARIO_NAMES), **of_run}
    variables |= {"session_id": session.session_id, "attempt_id": session.attempt_id}
    if sandbox := session.sandbox:
        variables["customer_id"] = sandbox.customer_id
        variables["mandate"] = {"text": sandbox.mandate}
        variables["sandbox"] = {
            "url": sandbox.url,
            "mcp_url": sandbox.mcp_url,
            "api_key": sandbox.api_key,
            "tools": sandbox.tools,
        }
    return variables


def variables_in(templates: Any) -> set[str]:
    """The variables that these templates use: `{{sandbox.url}}` uses `sandbox`."""
    return {name.partition(".")[0] for name in names_in(templates)}


def trace_variables(traceparent: str) -> dict[str, Any]:
    return {"traceparent": traceparent, _IS_TRACED: True}


def trace_context(variables: Variables) -> dict[str, str]:
    """The W3C trace context of a turn, for its headers or its body. Empty if traces are off."""
    return {"traceparent": variables["traceparent"]} if _IS_TRACED in variables else {}


def default_body(variables: Variables) -> dict[str, Any]:
    scenario = _SCENARIO_NAMES if variables["sandbox"] else ()
    return {name: variables[name] for name in ("message", "history", *SESSION_NAMES, *scenario)} | trace_context(
        variables
    )
