"""`agent.python`: one process of the user's interpreter, in which `harness.py` calls the function for every turn."""

import asyncio
import itertools
import json
import os
from pathlib import Path

from application.ports.client_agents import ClientAnswer, ClientTurn
from application.runs.ci.programs import Function
from domain.common.errors import Invalid
from interface.client.programs.processes import Process, Processes

_HARNESS = str(Path(__file__).with_name("harness.py"))
_FIELD = "agent.python"


class FunctionAgent:
    """A process that dies is not started again, because the conversations that it remembered would be misjudged."""

    def __init__(self, processes: Processes, process: Process) -> None:
        self._processes, self._process = processes, process
        self._ids = itertools.count()
        self._waiting: dict[int, asyncio.Future[ClientAnswer]] = {}
        self._reading = asyncio.create_task(self._read_answers())

    async def answer(self, turn: ClientTurn) -> ClientAnswer:
        if self._reading.done():
            return self._reading.result()
        id = next(self._ids)
        self._waiting[id] = asyncio.get_running_loop().create_future()
        self._process.send(json.dumps({"id": id, "body": turn.body}).encode())
        try:
            return await self._waiting[id]
        except asyncio.CancelledError:
            self._process.send(json.dumps({"id": id}).encode())
            raise
        finally:
            del self._waiting[id]

    async def close(self, conversation_id: str) -> None:
        """The function is told nothing between turns."""

    async def _read_answers(self) -> ClientAnswer:
        try:
            while line := await self._process.read_line():
                said = json.loads(line)
                text, problem = said.get("text", ""), said.get("problem")
                self._deliver(said["id"], self._processes.failure(problem, text) if problem else ClientAnswer(text))
        except (ValueError, KeyError):
            pass  # It died in the middle of a line.
        death = await self._processes.death_of(self._process)
        for id in self._waiting:
            self._deliver(id, death)
        return death

    def _deliver(self, id: int, answer: ClientAnswer) -> None:
        if id in self._waiting and not self._waiting[id].done():
            self._waiting[id].set_result(answer)


async def start_function(processes: Processes, function: Function) -> FunctionAgent:
    interpreter = _interpreter(processes, function)
    process = await processes.start([interpreter, _HARNESS, function.target])
    failed = f"{interpreter} could not load {function.target}"
    try:
        async with asyncio.timeout(function.start_timeout_ms / 1000):
            # The interpreter may print before the harness has started.
            while (line := await process.read_line()) and not line.startswith(b'{"loaded": '):
                pass
    except TimeoutError:
        waited = f"within {function.start_timeout_ms:,} ms, which start_timeout_ms sets"
        raise Invalid(_FIELD, f"{failed} {waited}.{process.last_lines()}") from None
    if line is None:
        raise Invalid(_FIELD, f"{failed}: it {await process.finish()}.{process.last_lines()}")
    if not (said := json.loads(line))["loaded"]:
        raise Invalid(_FIELD, f"{failed}.\n{said['text'].rstrip()}")
    return FunctionAgent(processes, process)


def _interpreter(processes: Processes, function: Function) -> str:
    """A virtual environment that is broken is refused, and not passed over for a Python with other packages."""
    field = "agent.interpreter"
    if function.interpreter:
        return processes.find(field, function.interpreter)
    if active := os.environ.get("VIRTUAL_ENV"):
        return processes.find(field, str(Path(active, "bin/python").absolute()))
    if (processes.folder / ".venv").is_dir():
        return processes.find(field, ".venv/bin/python")
    return processes.find(field, "python", "python3")
