"""`agent.start`: a server that is started for the run, and called at its URL like any other agent."""

import asyncio
from collections.abc import Awaitable, Callable

import aiohttp

from application.runs.ci.programs import Server
from domain.agents.connections.urls import Endpoint
from domain.common.errors import Invalid
from infrastructure.agents.client import open_client
from infrastructure.agents.guard import check_endpoints
from interface.client.programs.processes import Process, Processes

_FIELD = "agent.start"
_POLL_INTERVAL_S = 0.05
_CONNECT_TIMEOUT_S = 2


async def start_server(processes: Processes, server: Server) -> Process:
    command = [processes.find(_FIELD, server.words[0]), *server.words[1:]]
    endpoints = [server.agent, *filter(None, [server.ready])]
    check_endpoints(endpoints, allow_private=True)
    for each in endpoints:
        if not await _why_not_listening(each):
            advice = "It would be tested in place of your agent. Stop it, or choose another port."
            raise Invalid(_FIELD, f"Something already listens at {each.host}:{each.port}. {advice}")
    process = await processes.start(command, is_server=True)
    async with open_client(allow_private=True) as client:

        async def why_not_ready() -> str | None:
            reason = await _why_not_listening(server.agent)
            return reason if reason or not server.ready else await _why_not_ok(client, server.ready)

        await _wait(process, why_not_ready, server.start_timeout_ms)
    return process


async def _wait(process: Process, why_not_ready: Callable[[], Awaitable[str | None]], timeout_ms: int) -> None:
    reason: str | None = "it gave no answer"
    try:
        async with asyncio.timeout(timeout_ms / 1000):
            while not process.ended.done() and (reason := await why_not_ready()):
                await asyncio.wait([process.ended], timeout=_POLL_INTERVAL_S)
    except TimeoutError:
        waited = f"The server was not ready within {timeout_ms:,} ms, which start_timeout_ms sets"
        raise Invalid(_FIELD, f"{waited}: {reason}.{process.last_lines()}") from None
    if process.ended.done():
        problem = f"The command {process.ended.result()} before the server was ready, and it must keep running."
        raise Invalid(_FIELD, problem + process.last_lines())


async def _why_not_listening(endpoint: Endpoint) -> str | None:
    try:
        _, writer = await asyncio.wait_for(asyncio.open_connection(endpoint.host, endpoint.port), _CONNECT_TIMEOUT_S)
    except OSError:
        return f"nothing listens at {endpoint.host}:{endpoint.port}"
    writer.close()
    return None


async def _why_not_ok(client: aiohttp.ClientSession, ready: Endpoint) -> str | None:
    try:
        async with client.get(ready.origin + ready.target({}), allow_redirects=False) as response:
            return None if response.status // 100 == 2 else f"the ready URL answered HTTP {response.status}"
    except (aiohttp.ClientError, OSError):
        return "the ready URL gave no answer"
