"""The floor: `python floor.py URL CASES.csv` makes the same calls and checks, 50 at once, and stores nothing."""

import asyncio
import csv
import sys
from pathlib import Path
from uuid import uuid4

import aiohttp


async def main(url: str, table: str) -> None:
    rows = csv.DictReader(table.splitlines())

    async def lane(session: aiohttp.ClientSession) -> None:
        for row in rows:
            body = {"message": row["input"], "history": (), "session_id": str(uuid4()), "attempt_id": str(uuid4())}
            async with session.post(url, json=body) as response:
                assert row["contains"] in (await response.json())["reply"]

    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(lane(session) for _ in range(50)))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], Path(sys.argv[2]).read_text()))
