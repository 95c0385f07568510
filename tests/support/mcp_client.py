"""The official MCP client, for tests that do not await. It is imported only by those that use it."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager


class Mcp:
    def __init__(self, url, token, mode="auto"):
        self.url, self.token, self.mode = url, token, mode

    def tools(self):
        return {tool.name: tool for tool in self._ask(lambda client: client.list_tools()).tools}

    def result(self, tool, /, **arguments):
        result = self._ask(lambda client: client.call_tool(tool, arguments))
        assert json.loads(result.content[0].text) == result.structured_content
        return result

    def __call__(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert not result.is_error, result.structured_content
        return result.structured_content

    def refusal(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert result.is_error, result.structured_content
        return result.structured_content

    def _ask(self, question):
        async def ask():
            async with self._connected() as client:
                return await question(client)

        with ThreadPoolExecutor(1) as apart:  # Playwright may hold this thread's event loop.
            return apart.submit(asyncio.run, ask()).result()

    @asynccontextmanager
    async def _connected(self):
        import httpx2
        from mcp import Client
        from mcp.client.streamable_http import streamable_http_client

        headers = {"Authorization": f"Bearer {self.token}"}
        async with (
            httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http,
            Client(streamable_http_client(self.url, http_client=http), mode=self.mode) as client,
        ):
            yield client


def mcp_of(api, mode="auto"):
    return Mcp(f"{api.url}/api/v1/mcp", api.key, mode)
