"""A stub agent: `python -m benchmarks.agent PORT DELAY_MS [CALLS]`.

It echoes each message. Given a sandbox, it first reads its customer there, CALLS times.
"""

import asyncio
import sys

from aiohttp import ClientSession, web


def main(port: int, delay_ms: int, calls: int = 0) -> None:
    async def answer(request: web.Request) -> web.Response:
        asked = await request.json()
        if calls:
            await _read_customer(asked["sandbox"], asked["customer_id"], calls)
        if delay_ms:
            await asyncio.sleep(delay_ms / 1000)
        return web.json_response({"reply": f"You said: {asked['message']}"})

    app = web.Application()
    app.router.add_post("/", answer)
    web.run_app(app, host="127.0.0.1", port=port, access_log=None, print=None, backlog=1024)


async def _read_customer(sandbox: dict[str, str], customer_id: str, calls: int) -> None:
    async with ClientSession(headers={"Authorization": f"Bearer {sandbox['api_key']}"}) as session:
        for _ in range(calls):
            async with session.get(f"{sandbox['url']}/v1/customers/{customer_id}", raise_for_status=True) as response:
                await response.read()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
