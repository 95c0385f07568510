"""The official MCP client, over streamable HTTP. Each listing and each call has a session of its own."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, TextContent

from domain.agents.connections.requests import Request
from domain.agents.connections.scrubbing import Scrubber, looks_like_a_token
from domain.agents.conversation import Delivery
from domain.common.json_values import read_json
from domain.sandboxes.custom.parsing import MAX_TOOLS
from domain.sandboxes.custom.running import ToolRefused
from domain.sandboxes.custom.upstreams import ListedTool
from infrastructure.agents.answers import parse, read_text
from infrastructure.agents.client import HttpClient
from infrastructure.agents.failures import Failure

_SERVER = "The MCP server"
_STAND_IN_URL = "http://upstream.invalid/"
"""The SDK quotes its URL in errors and log lines, and the real one may hold a secret."""
_OWN_HEADERS = ("host", "content-length", "accept-encoding", "connection", "user-agent", "cookie")
T = TypeVar("T")

for _name in ("client", "mcp.client"):  # The client logs the answers that it cannot read, which may echo a secret.
    logging.getLogger(_name).setLevel(logging.CRITICAL)


async def list_tools(http: HttpClient, request: Request) -> list[ListedTool]:
    """Stops once it has more tools than a world can. A schema loses only tokens, as a header may be `object` too."""
    tokens = Scrubber(filter(looks_like_a_token, http.secrets))

    async def every_page(client: Client) -> list[ListedTool]:
        tools, cursor = list[ListedTool](), None
        while True:
            page = await client.list_tools(cursor=cursor)
            tools += (
                ListedTool(
                    tokens.text(tool.name),
                    http.scrub(tool.description or ""),
                    tokens.value(tool.input_schema),
                    bool(tool.annotations and tool.annotations.read_only_hint),
                )
                for tool in page.tools
            )
            if not (cursor := page.next_cursor) or len(tools) > MAX_TOOLS:
                return tools

    return await _in_session(http, request, every_page)


async def call_tool(http: HttpClient, request: Request, name: str, arguments: dict[str, Any]) -> Any:
    result = await _in_session(http, request, lambda client: client.call_tool(name, arguments))
    if result.is_error:
        raise ToolRefused("\n".join(each.text for each in result.content if isinstance(each, TextContent)))
    return _value_of(result)


def _value_of(result: CallToolResult) -> Any:
    """Servers wrap a value that is no object in `result`, as the sandbox is about to."""
    plain = parse(result.model_dump_json(by_alias=True, exclude_unset=True), _SERVER)
    if (value := plain.get("structuredContent")) is not None:
        return value["result"] if isinstance(value, dict) and list(value) == ["result"] else value
    parts = [_from_text(each["text"]) if "text" in each else each for each in plain.get("content", ())]
    return parts[0] if len(parts) == 1 else parts or None


def _from_text(text: str) -> Any:
    with suppress(ValueError):
        if text.lstrip().startswith(("{", "[")):
            return read_json(text)
    return text


async def _in_session(http: HttpClient, request: Request, question: Callable[[Client], Awaitable[T]]) -> T:
    transport, answers = _GuardedTransport(http, request), []
    try:
        async with (
            httpx2.AsyncClient(transport=transport, trust_env=False) as web,
            Client(
                streamable_http_client(_STAND_IN_URL, http_client=web),
                validate_tool_results=False,
                input_required_max_rounds=0,
                cache=None,
            ) as client,
        ):
            answers.append(await question(client))
    except Exception as error:
        if not answers:  # An answer stands, even if its session then ends badly.
            raise transport.failure or _failure(error) from None
    return answers[0]


def _failure(error: BaseException) -> Failure:
    """Pydantic quotes a cut piece of what it could not read, in which a secret would not be found."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if "input_value=" in str(error):
        return Failure(Delivery.MALFORMED, f"{_SERVER} sent an answer that is not valid MCP")
    return Failure(Delivery.ERROR, f"{_SERVER} failed", str(error))


class _GuardedTransport(httpx2.AsyncBaseTransport):
    """Sends the SDK's requests through our own client, which has the address guard and the size limit."""

    def __init__(self, http: HttpClient, request: Request) -> None:
        self._http, self._request = http, request
        self.failure: Failure | None = None
        """Why the last message failed. The SDK's own error does not say."""

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        if request.method == "GET" and "last-event-id" not in request.headers:
            return httpx2.Response(405)  # The stream of the server's own notifications is of no use here.
        headers = {name.title(): value for name, value in request.headers.items() if name not in _OWN_HEADERS}
        sent = Request(
            request.method, self._request.url, self._request.headers | headers, await request.aread() or None
        )
        try:
            answer = await self._send(sent)
            failure = Failure(Delivery.ERROR, f"{_SERVER} answered HTTP {answer.status_code}", answer.text)
        except Failure as error:
            answer, failure = httpx2.Response(502), error
        if request.method != "DELETE":
            self.failure = None if answer.is_success else failure
        return answer

    async def _send(self, request: Request) -> httpx2.Response:
        async with self._http.send(request, _SERVER) as response:
            body = await read_text(response, _SERVER)
        headers = {name: value for name, value in response.headers.items() if name.lower() == "mcp-session-id"}
        headers["Content-Type"] = response.content_type
        return httpx2.Response(response.status, headers=headers, content=body.encode())
