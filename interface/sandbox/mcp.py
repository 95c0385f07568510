"""/sandbox/mcp: an attempt's sandbox, for agents that take their tools through MCP."""

from functools import cache, partial
from typing import Any

import anyio
from anyio.to_thread import run_sync
from mcp.types import CallToolResult, Tool, ToolAnnotations
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from application.common.services import Services
from application.sandboxes.calls import world_of
from domain.common.errors import Unavailable
from domain.sandboxes.world import ToolCall, World
from domain.sandboxes.worlds import world_named
from interface.mcp.transport import Endpoint, tool_result, with_headers
from interface.sandbox.http import THREADS, answer_call, sandbox_key, unauthorized


@cache
def sandbox_tools(world: str | None = None) -> list[Tool]:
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
        for tool in world_named(world).tools()
    ]


class SandboxMcpApp:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._threads = anyio.CapacityLimiter(THREADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        key = sandbox_key(Headers(scope=scope).get("Authorization", "")) or ""
        app: ASGIApp
        if world := await run_sync(self._world_of, key, limiter=self._threads):
            endpoint = Endpoint(world.name, world.instructions, sandbox_tools(world.name), self._services.public_url)
            app = endpoint.answering(partial(self._call, key))
        else:
            refusal = unauthorized("Send the attempt's sandbox.api_key in the header Authorization: Bearer.")
            app = JSONResponse(refusal, 401, {"WWW-Authenticate": "Bearer"})
        await app(scope, receive, with_headers(send, {}))

    def _world_of(self, key: str) -> World | None:
        """While the store is down, a call goes on to wait for it, so that our failure is not taken for the agent's."""
        try:
            return world_of(self._services, key)
        except Unavailable:
            return world_named(None)

    async def _call(self, key: str, name: str, arguments: dict[str, Any]) -> CallToolResult:
        call = await run_sync(answer_call, self._services, key, ToolCall(name, arguments), limiter=self._threads)
        if call.status < 400:
            return tool_result(call.response)
        return tool_result({**call.response, "status": call.status}, failed=True)
