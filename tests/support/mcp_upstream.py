"""A team's own MCP server, made with the official SDK, on a loopback port."""

import asyncio
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from interface.server.serving import listen, run_server


@dataclass
class HelpDesk:
    url: str
    server: Any
    tickets: list[tuple[str, str | None]] = field(default_factory=list)
    """The text of each, with the attempt that opened it."""


@contextmanager
def help_desk(token, handshake_only=False, **options):
    """With `handshake_only` it is like a server from before the protocol of 2026."""
    from mcp.server.mcpserver import Context, MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
    from mcp.types import ToolAnnotations
    from starlette.responses import PlainTextResponse

    server = MCPServer("Help desk", log_level="ERROR")

    @server.tool()
    def open_ticket(text: str, context: Context) -> dict[str, Any]:
        """Opens a ticket."""
        if not text:
            raise ToolError(f"A ticket needs a text, even from {token}.")
        desk.tickets.append((text, context.headers.get("testigo-attempt-id")))
        return {"id": len(desk.tickets), "by": token}

    @server.tool("tickets.count", annotations=ToolAnnotations(read_only_hint=True))
    def count() -> int:
        return len(desk.tickets)

    @server.tool()
    def read_manual(pages: int) -> str:
        return "x" * 1000 * pages

    @server.tool()
    def close_all() -> None:
        desk.tickets.clear()

    app = server.streamable_http_app(**options)

    async def guarded(scope, receive, send):
        if handshake_only and (b"mcp-method", b"server/discover") in scope["headers"]:
            await PlainTextResponse("Missing session ID", 400)(scope, receive, send)
            return
        sent = dict(scope["headers"]).get(b"authorization", b"").decode()
        await (app if sent == f"Bearer {token}" else PlainTextResponse(f"Who is {sent}?", 401))(scope, receive, send)

    async def keep_sessions():
        async with server.session_manager.run():
            await asyncio.Event().wait()

    with listen("127.0.0.1", 0) as listener, run_server(guarded, listener, background_task=keep_sessions):
        desk = HelpDesk(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", server)
        yield desk
