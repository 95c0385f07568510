"""/sandbox/mcp: an attempt's sandbox, for agents that take their tools through MCP."""

from functools import partial
from typing import Any

from mcp.types import CallToolResult, Tool, ToolAnnotations
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from domain.common.errors import Unauthorized
from domain.sandboxes.world import ToolCall, World
from domain.sandboxes.worlds import world_named
from interface.mcp.transport import Endpoint, tool_result, with_headers
from interface.sandbox.calls import SandboxCalls, unauthorized
from interface.sandbox.http import sandbox_key


def sandbox_tools(world: World | None = None) -> list[Tool]:
    return [
        Tool(
            name=tool.name,
            title=tool.title,
            description=tool.description,
            input_schema=tool.parameters,
            annotations=ToolAnnotations(
                read_only_hint=tool.read_only,
                destructive_hint=tool.destructive,
                idempotent_hint=tool.read_only,
                open_world_hint=False,
            ),
        )
        for tool in (world or world_named(None)).tools()
    ]


class SandboxMcpApp:
    def __init__(self, calls: SandboxCalls) -> None:
        self._calls = calls

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        key = sandbox_key(Headers(scope=scope).get("Authorization", "")) or ""
        app: ASGIApp
        try:
            world = await self._calls.world(key)
        except Unauthorized:
            refusal = unauthorized("Send the attempt's sandbox.api_key in the header Authorization: Bearer.")
            app = JSONResponse(refusal, 401, {"WWW-Authenticate": "Bearer"})
        else:
            endpoint = Endpoint(world.name, world.instructions, sandbox_tools(world), self._calls.services.public_url)
            app = endpoint.answering(partial(self._call, key))
        await app(scope, receive, with_headers(send, {}))

    async def _call(self, key: str, name: str, arguments: dict[str, Any]) -> CallToolResult:
        call, _ = await self._calls.answer(key, ToolCall(name, arguments))
        if call.status < 400:
            return tool_result(call.response)
        return tool_result({**call.response, "status": call.status}, failed=True)
