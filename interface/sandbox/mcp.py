"""/sandbox/mcp: an attempt's sandbox, for agents that take their tools through MCP."""

from functools import partial
from typing import Any

import anyio
from anyio.to_thread import run_sync
from mcp.types import CallToolResult
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from application.common.services import Services
from application.ports.store import TokenKind
from domain.common.errors import Unavailable
from interface.mcp.transport import Endpoint, tool_result, with_headers
from interface.sandbox.http import THREADS, answer_call, sandbox_key, unauthorized
from interface.sandbox.tools import as_request, sandbox_tools

_INSTRUCTIONS = (
    "A billing account, with the objects and parameters of Stripe's API. Amounts are whole numbers in the currency's "
    "smallest unit, and times are seconds since 1970. An error has the HTTP status that the API would give."
)


class SandboxMcpApp:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._endpoint = Endpoint("billing", _INSTRUCTIONS, sandbox_tools(), services.public_url)
        self._threads = anyio.CapacityLimiter(THREADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        key = sandbox_key(Headers(scope=scope).get("Authorization", "")) or ""
        app: ASGIApp
        if await run_sync(self._may_enter, key, limiter=self._threads):
            app = self._endpoint.answering(partial(self._call, key))
        else:
            refusal = unauthorized("Send the attempt's sandbox.api_key in the header Authorization: Bearer.")
            app = JSONResponse(refusal, 401, {"WWW-Authenticate": "Bearer"})
        await app(scope, receive, with_headers(send, {}))

    def _may_enter(self, key: str) -> bool:
        """While the store is down, a call goes on to wait for it, so that our failure is not taken for the agent's."""
        try:
            return self._services.store.token_owner(TokenKind.SANDBOX_KEY, key) is not None
        except Unavailable:
            return True

    async def _call(self, key: str, name: str, arguments: dict[str, Any]) -> CallToolResult:
        def call() -> CallToolResult:
            status, body, _ = answer_call(self._services, key, as_request(name, arguments))
            return tool_result(body) if status < 400 else tool_result({**body, "status": status}, failed=True)

        return await run_sync(call, limiter=self._threads)
