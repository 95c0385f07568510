"""The tools of /api/v1/mcp."""

from interface.mcp.tools import audit, cases, evaluations, plans, project, results, runs, suites

TOOLS = {
    tool.handle.__name__: tool
    for module in (project, cases, suites, plans, runs, results, evaluations, audit)
    for tool in module.tool
}
