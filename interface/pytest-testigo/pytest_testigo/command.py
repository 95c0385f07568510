"""Finding the `testigo` command, and calling it."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import pytest

from pytest_testigo.errors import CommandError

_VARIABLE = "TESTIGO_COMMAND"
_GRACE_S = 15
_OWN_CANCEL_S = 3
_LAST_LINES = 60


def list_file(config: pytest.Config, file: Path) -> Any:
    """The file's agents and cases. No agent is called, and no store is opened."""
    status, printed, complaint = _call(config, ["run", str(file), "--list", "--json"], {})
    if status == 0:
        with suppress(ValueError):
            return json.loads(printed)
    raise _no_result(status, complaint or printed)


def run_file(
    config: pytest.Config,
    file: Path,
    ids: Sequence[str] | None,
    options: Sequence[str] = (),
    environment: Mapping[str, str] | None = None,
) -> Any:
    """Runs the cases that have these ids, or else the whole file, and returns what `--results` wrote."""
    __tracebackhide__ = True
    with TemporaryDirectory(prefix="pytest-testigo-") as folder:
        chosen = Path(folder, "ids.json")
        arguments = ["run", str(file), *options, f"--results={Path(folder, 'results.json')}"]
        if ids is not None:
            chosen.write_text(json.dumps(ids))
            arguments.append(f"--cases-from={chosen}")
        status, printed, complaint = _call(config, arguments, environment or {})
        results = next(Path(folder).glob("results*.json"), None)  # An agent's label is added to the name.
        if status not in (0, 1, 3) or results is None:
            raise _no_result(status, complaint or printed)
        return json.loads(results.read_bytes())


def _find(config: pytest.Config) -> str:
    places = (
        ("--testigo-command", config.getoption("testigo_command"), config.invocation_params.dir),
        (_VARIABLE, os.environ.get(_VARIABLE), config.invocation_params.dir),
        ("testigo_command", config.getini("testigo_command"), config.rootpath),
    )
    for place, given, folder in places:
        if given:
            if found := shutil.which(folder / Path(given).expanduser() if os.sep in given else given):
                return str(found)
            raise CommandError(f"{place} names '{given}', which is not a program that can be run.")
    if found := shutil.which("testigo") or shutil.which("testigo", path=Path(sys.executable).parent):
        return found
    raise CommandError(
        "The testigo command is not on PATH. Install Testigo in an environment of its own, as with pipx, or give the "
        f"command's path in --testigo-command, {_VARIABLE} or the ini option testigo_command."
    )


def _call(config: pytest.Config, arguments: Sequence[str], environment: Mapping[str, str]) -> tuple[int, str, str]:
    """Output goes to files, since a pipe stays open while any process that inherited it lives."""
    command = [_find(config), *arguments]
    # A Python agent then runs in pytest's environment, even if that was not activated.
    own = {"VIRTUAL_ENV": sys.prefix} if sys.prefix != sys.base_prefix else {}
    with TemporaryFile() as out, TemporaryFile() as err:
        try:
            process = subprocess.Popen(
                command,
                cwd=config.invocation_params.dir,
                env={**os.environ, **own, **environment},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
            )
        except OSError as error:
            raise CommandError(f"{command[0]} could not be started: {error.strerror}.") from None
        try:
            status = process.wait()
        except BaseException as error:
            _stop(process, was_signaled=isinstance(error, KeyboardInterrupt))
            raise
        out.seek(0)
        err.seek(0)
        return status, out.read().decode(errors="replace"), err.read().decode(errors="replace")


def _stop(process: subprocess.Popen[bytes], was_signaled: bool) -> None:
    """The command cancels its run on a signal, and a second one would cut that short. Ctrl-C reaches it by itself."""
    try:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_OWN_CANCEL_S if was_signaled else 0)
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE_S)
    finally:
        process.kill()
        process.wait()


def _no_result(status: int, printed: str) -> CommandError:
    last_lines = printed.strip().splitlines()[-_LAST_LINES:]
    return CommandError("\n".join([f"The testigo command exited with {status} and gave no result.", *last_lines]))
