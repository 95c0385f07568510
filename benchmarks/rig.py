"""What every benchmark sets up, and how it measures and reports."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from typing import Any

import aiohttp

from tests.support.api import eventually
from tests.support.postgres import find_binaries, running_cluster
from tests.support.processes import TESTIGO, Home, free_port

_NO_LIMIT = "1000000000"


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float


class Rig:
    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self.folder, self._stack = folder, stack

    @cached_property
    def postgres(self) -> Any:
        """With PostgreSQL's own defaults for durability."""
        binaries = find_binaries() or sys.exit("This part needs PostgreSQL's server programs.")
        return self._stack.enter_context(running_cluster(binaries, fsync=True))

    def home(self, database_url: str | None = None) -> Any:
        home = self._stack.enter_context(closing(Home(Path(mkdtemp(dir=self.folder)), database_url)))
        home.environment["TESTIGO_RATE_LIMIT"] = _NO_LIMIT
        return home

    def serve(self, module: str, *arguments: object, environment: Mapping[str, str] | None = None) -> str:
        """Starts one of this package's servers, and gives its URL."""
        port = free_port()
        command = [sys.executable, "-m", f"benchmarks.{module}", str(port), *map(str, arguments)]
        self._stack.callback(self._stack.enter_context(subprocess.Popen(command, env=environment)).kill)
        eventually(lambda: _is_open(port))
        return f"http://127.0.0.1:{port}/"

    def ci_file(self, agent_url: str, cases: int, repeats: int = 1) -> Path:
        """With cases.csv beside it."""
        folder = Path(mkdtemp(dir=self.folder))
        rows = (f"Where is order {number}?,order {number}\n" for number in range(cases))
        (folder / "cases.csv").write_text("input,contains\n" + "".join(rows))
        file = folder / "testigo.yaml"
        file.write_text(f"agent:\n  url: {agent_url}\ncases: cases.csv\nconcurrency: 50\nrepeats: {repeats}\n")
        return file


@contextmanager
def open_rig(folder: Path) -> Iterator[Rig]:
    with ExitStack() as stack:
        yield Rig(folder, stack)


def cost_of(command: Sequence[object], environment: Mapping[str, str] | None = None) -> Cost:
    """Of the whole process, which must succeed. It is started from a small one, since peak memory is inherited."""
    with TemporaryFile("w+") as said:
        timer = [sys.executable, "-S", str(Path(__file__).with_name("timer.py")), *map(str, command)]
        done = subprocess.run(timer, env=environment or os.environ, stdout=subprocess.PIPE, stderr=said)
        if done.returncode:
            said.seek(0)
            sys.exit(f"{command} failed:\n{said.read()[-2000:]}")
    return Cost(*map(float, done.stdout.split()))


def testigo(home: Any, *arguments: object, **settings: str) -> Cost:
    return cost_of([TESTIGO, *arguments], home.environment | settings)


def rate_of(url: str, tokens: Sequence[str], seconds: float = 2) -> float:
    """Answers a second, with 8 requests in flight and the tokens taken in turn. Each must be 200."""
    headers = cycle({"Authorization": f"Bearer {token}"} for token in tokens)

    async def lane(session: aiohttp.ClientSession, until: float) -> int:
        answered = 0
        while time.perf_counter() < until:
            async with session.get(url, headers=next(headers)) as response:
                await response.read()
                assert response.status == 200, response.status
            answered += 1
        return answered

    async def load() -> float:
        async with aiohttp.ClientSession() as session:
            began = time.perf_counter()
            answered = await asyncio.gather(*(lane(session, began + seconds) for _ in range(8)))
            return sum(answered) / (time.perf_counter() - began)

    return asyncio.run(load())


def report(what: str, figure: str, detail: str = "", goal: str = "", met: bool = True) -> None:
    against = f"goal {goal}{'' if met else ', MISSED'}" if goal else ""
    print(f"  {what:<58}{figure:>10}  {against:<22}{detail}", flush=True)


def _is_open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
