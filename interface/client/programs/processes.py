"""The user's processes. Each has a supervisor, so that none outlives the run, however the run ends."""

import asyncio
import codecs
import os
import re
import shutil
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from application.ports.client_agents import ClientAnswer
from domain.common.errors import Invalid
from infrastructure.agents.failures import EXCERPT_LENGTH
from interface.client.programs.known_secrets import KnownSecrets

MAX_LINE_BYTES = 16 * 1024 * 1024

_SUPERVISOR = str(Path(__file__).with_name("supervisor.py"))
_KEPT_OUTPUT = 64 * 1024
_SHOWN_LINES = 30
_EXIT_WAIT_S = 1
_ERROR_LINE = re.compile(r"^[\w.]*(Error|Exception)( \[\w+\])?: ", re.MULTILINE)


class Process:
    def __init__(self, child: asyncio.subprocess.Process, lifeline: int, echo: bool) -> None:
        assert child.stderr
        self._child, self._lifeline = child, os.fdopen(lifeline, "wb")
        self.output = ""
        """The end of what it has printed, apart from its answers."""
        self.ended = asyncio.create_task(self._follow(child.stderr, echo))
        """Gives a phrase such as "ended with exit status 1"."""

    def send(self, line: bytes) -> None:
        assert self._child.stdin
        if not self._child.stdin.is_closing():
            self._child.stdin.write(line + b"\n")

    async def read_line(self) -> bytes | None:
        """The next line that is not blank, or None at the end. Raises ValueError for one that is too long."""
        assert self._child.stdout
        while (line := await self._child.stdout.readline()).isspace():
            pass
        return line or None

    @property
    def has_failed(self) -> bool:
        return bool(self._child.returncode)

    async def end_input(self, most_s: float = _EXIT_WAIT_S) -> None:
        """Gives it a moment to exit by itself."""
        if self._child.stdin:
            self._child.stdin.close()
            await asyncio.wait([self.ended], timeout=min(most_s, _EXIT_WAIT_S))

    async def finish(self) -> str:
        await self.end_input()
        return await self.stop()

    async def stop(self) -> str:
        self._lifeline.close()
        while self._child.stdout and not self.ended.done():
            with suppress(RuntimeError):  # Someone else is reading it.
                if await self._child.stdout.read(_KEPT_OUTPUT):  # It does not count as ended while output is unread.
                    continue
            break
        return await asyncio.shield(self.ended)

    def last_lines(self) -> str:
        """For the end of a message."""
        lines = self.output.strip().splitlines()[-_SHOWN_LINES:]
        return "\n".join([" Its last output was:", *lines]) if lines else " It printed nothing."

    async def _follow(self, output: asyncio.StreamReader, echo: bool) -> str:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while chunk := await output.read(_KEPT_OUTPUT):
            text = decoder.decode(chunk)
            self.output = (self.output + text)[-_KEPT_OUTPUT:]
            if echo:
                with suppress(OSError):
                    print(text, end="", file=sys.stderr, flush=True)
        status = await self._child.wait()
        self._lifeline.close()
        with suppress(ValueError):
            return f"was ended by {signal.Signals(status - 128 if status > 0 else -status).name}"
        return f"ended with exit status {status}"


class Processes:
    """Starts processes in a CI file's folder, with the user's environment and none of Testigo's settings."""

    def __init__(self, folder: Path, extra_environment: Mapping[str, str]) -> None:
        self.folder = folder
        own = {name: value for name, value in os.environ.items() if not name.startswith("TESTIGO_")}
        virtual = Path(own.get("VIRTUAL_ENV") or folder / ".venv").absolute() / "bin"
        path = [str(virtual)] * virtual.is_dir() + os.get_exec_path(own)
        self._environment = own | {"PATH": os.pathsep.join(path), "PYTHONUNBUFFERED": "1", **extra_environment}
        self.secrets = KnownSecrets(self._environment)
        self._starting: set[asyncio.Task[Process]] = set()
        self._running: set[Process] = set()

    def find(self, field: str, *names: str) -> str:
        """The path of the first of these programs that exists. A link is not followed, as it would leave its venv."""
        for name in names:
            if found := shutil.which(self.folder / name if "/" in name else name, path=self._environment["PATH"]):
                return str(Path(found).absolute())
        where = f"at {self.folder / names[0]}" if "/" in names[0] else f"named {names[0]} on PATH"
        raise Invalid(field, f"There is no program {where} that can be run.")

    async def start(
        self, command: Sequence[str], environment: Mapping[str, str] | None = None, is_server: bool = False
    ) -> Process:
        """What a server prints is only kept. What any other prints, apart from its answers, is also shown."""
        self._starting.add(starting := asyncio.create_task(self._start(command, environment or {}, is_server)))
        starting.add_done_callback(self._starting.discard)
        return await asyncio.shield(starting)  # If it were canceled, asyncio would kill the supervisor alone.

    async def _start(self, command: Sequence[str], environment: Mapping[str, str], is_server: bool) -> Process:
        watched, lifeline = os.pipe()
        merged = ("/bin/sh", "-c", 'exec "$@" >&2', "sh") if is_server else ()
        try:
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-I", "-S", _SUPERVISOR, str(watched), *merged, *command),
                stdin=DEVNULL if is_server else PIPE,
                stdout=DEVNULL if is_server else PIPE,
                stderr=PIPE,
                cwd=self.folder,
                env={**self._environment, **environment},
                pass_fds=[watched],
                start_new_session=True,
                limit=MAX_LINE_BYTES,
            )
        except BaseException:
            os.close(lifeline)
            raise
        finally:
            os.close(watched)
        process = Process(child, lifeline, echo=not is_server)
        self._running.add(process)
        process.ended.add_done_callback(lambda _: self._running.discard(process))
        return process

    async def finish_all(self) -> None:
        await asyncio.gather(*self._starting, return_exceptions=True)
        await asyncio.gather(*(process.finish() for process in self._running))

    def failure(self, problem: str, said: str = "") -> ClientAnswer:
        """It goes into the log, so it must hold no secret of the environment, such as a model provider's key."""
        return ClientAnswer(self.secrets.scrub(said), self.secrets.scrub(problem))

    async def death_of(self, process: Process) -> ClientAnswer:
        problem = f"The agent's process {await process.finish()}"
        return ClientAnswer(self.cause_in(process.output), problem)

    def cause_in(self, output: str) -> str:
        """The end of the output, or the error that its last lines name, since Node prints the stack after that."""
        last = "\n".join(self.secrets.scrub(output).splitlines()[-_SHOWN_LINES:])
        if errors := list(_ERROR_LINE.finditer(last)):
            return last[errors[-1].start() :]
        return " ".join(last.split())[-EXCERPT_LENGTH:]
