"""Sends forwarded calls through the client that agents are called with, so the address guard applies to each."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import msgspec

from application.ports.agents import Target
from application.ports.upstreams import ForwardedCall
from domain.agents.connections.requests import Request, read_request
from domain.agents.connections.scrubbing import Scrubber
from domain.agents.connections.secrets import secret_values
from domain.agents.connections.urls import read_url
from domain.common.fields import Fields
from domain.common.json_values import read_json
from domain.sandboxes.custom.running import ToolFailed, ToolRefused, ToolResult
from domain.sandboxes.custom.upstreams import ListedTool
from infrastructure.agents.answers import parse, read_text, refusal
from infrastructure.agents.client import HttpClient, open_client
from infrastructure.agents.failures import Failure

ATTEMPT_HEADER = "Testigo-Attempt-Id"

_SERVER = "The upstream server"
_NOT_ABOUT_THE_CALL = {401, 403, 405, 407, 408, 429}
"""The agent chooses neither the credentials, nor the method, nor how busy the server is. So these are no refusals."""
_LONGEST_REFUSAL = 10_000
T = TypeVar("T")


class NetworkUpstreams:
    """The MCP SDK takes over a second to import, so only a world that needs it waits for that."""

    def list_tools(self, target: Target) -> Sequence[ListedTool]:
        from infrastructure.worlds.mcp_upstream import list_tools

        scrubber = Scrubber(secret_values(target.config, {}))
        return _ask(target, None, scrubber, list_tools)

    def send(self, call: ForwardedCall) -> ToolResult:
        arguments = dict(call.arguments)

        def ask(question: Callable[[HttpClient, Request], Awaitable[Any]]) -> ToolResult:
            return ToolResult(call.scrubber.value(_ask(call.target, call.attempt_id, call.scrubber, question)))

        if (name := call.mcp_name) is None:
            return ask(lambda http, request: _post(http, request, arguments))
        from infrastructure.worlds.mcp_upstream import call_tool

        return ask(lambda http, request: call_tool(http, request, name, arguments))


def _ask(
    target: Target, attempt_id: str | None, scrubber: Scrubber, question: Callable[[HttpClient, Request], Awaitable[T]]
) -> T:
    template = read_request(Fields(target.config.message_config), read_url("url", target.config.base_url))
    request = template.fill({})
    if attempt_id:
        request = replace(request, headers=request.headers | {ATTEMPT_HEADER: attempt_id})

    async def ask() -> T:
        async with open_client(target.allow_private) as client:
            http = HttpClient(client, lambda: scrubber)
            try:
                async with asyncio.timeout(template.timeout_ms / 1000):
                    return await question(http, request)
            except TimeoutError:
                raise ToolFailed(f"{_SERVER} did not answer within {template.timeout_ms:,} ms.") from None
            except Failure as failure:
                raise ToolFailed(failure.problem(http.scrub)) from None
            except ToolRefused as refused:
                raise ToolRefused(http.scrub(str(refused))[:_LONGEST_REFUSAL] or "The call was refused.") from None

    return asyncio.run(ask())


async def _post(http: HttpClient, request: Request, arguments: dict[str, Any]) -> Any:
    headers = {"Content-Type": "application/json"} | request.headers
    async with http.send(replace(request, headers=headers, body=msgspec.json.encode(arguments)), _SERVER) as response:
        if 400 <= response.status < 500 and response.status not in _NOT_ABOUT_THE_CALL:
            raise ToolRefused(_message_in(await read_text(response, _SERVER)).strip())
        if not 200 <= response.status < 300:
            raise await refusal(response, _SERVER)
        text = await read_text(response, _SERVER)
    if not text.strip():
        return None
    if response.content_type == "text/plain":
        with suppress(ValueError):
            return read_json(text)
        return text
    return parse(text, _SERVER, "; send JSON, or text as text/plain")


def _message_in(body: str) -> str:
    """The message of an error in one of the usual shapes, or else the whole body."""
    with suppress(ValueError):
        found = read_json(body)
        for key in ("error", "message", "detail"):
            found = found.get(key, found) if isinstance(found, dict) and len(found) == 1 else found
        if isinstance(found, str):
            return found
    return body
