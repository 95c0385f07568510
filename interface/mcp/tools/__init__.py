"""The tools of /api/v1/mcp."""

from interface.mcp.tools import (
    audit,
    cases,
    conversations,
    evaluations,
    gradings,
    plans,
    policies,
    project,
    results,
    runs,
    scenarios,
    suites,
    worlds,
)

TOOLS = {
    tool.handle.__name__: tool
    for module in (
        project,
        worlds,
        scenarios,
        cases,
        suites,
        plans,
        policies,
        runs,
        results,
        evaluations,
        gradings,
        conversations,
        audit,
    )
    for tool in module.tool
}
