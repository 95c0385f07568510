"""The keys of `agent` that name code to run. They are only read here, and kept apart from the connection."""

import re
import shlex
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from application.runs.ci.programs import Command, Function, Program, Server
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.urls import read_url
from domain.agents.traces.settings import QUIET, QUIET_MS_OF_CHILD
from domain.common.fields import Fields, camel
from infrastructure.agents.protocols import spec_of
from infrastructure.files.ci_file.keys import PROGRAM_SETTINGS, START_TIMEOUT, agent_shape, snake
from infrastructure.files.environment import expand, expand_all

_KEYS = tuple(snake(each.key) for each in PROGRAM_SETTINGS)
_KINDS = ("python", "command", "start")
_GOES_WITH = {"interpreter": ("python",), "ready": ("start",), "start_timeout_ms": ("python", "start")}
_TARGET = re.compile(r"(.+\.py|\w+(\.\w+)*):\w+(\.\w+)*")
_SHELL_OPERATOR = re.compile(r"&&?|\|\|?|;|\d?>>?(&\d)?|<")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_LONGEST_DESCRIPTION = 200


def connection_part(written: object, environment: Mapping[str, str], folder: Path) -> object:
    """`agent` without its program. A function or a command leaves a description of itself in place of a URL."""
    if not isinstance(written, dict):
        return written
    fields = Fields(written, "agent")
    kind, rest = _kind_of(fields), {key: value for key, value in written.items() if key not in _KEYS}
    if (secrets := _secrets_named(written, environment)) and isinstance(own := rest.get("vars") or {}, dict):
        rest["vars"] = own | secrets
    if kind and "traces" in fields:
        rest.setdefault(snake(QUIET.key), QUIET_MS_OF_CHILD)
    if kind in (None, "start"):
        return rest
    for key in [each for each in rest if each != "vars"]:
        if key in agent_shape(*Protocol)["properties"] and camel(key) not in spec_of(Protocol.CLIENT).by_key:
            raise fields.invalid(key, f"is for an agent that has a URL, and cannot be used with {kind}.")
    if kind == "python":
        named = [fields.get("python", str)]
    else:  # Other arguments are left out, since they may be secrets.
        program, *arguments = _words(fields, "command")
        named = [program.rpartition("/")[2], *(each for each in arguments if _is_file(folder / each))]
    description = " ".join(named)[:_LONGEST_DESCRIPTION].replace("${", "$${")
    return rest | {"protocol": Protocol.CLIENT.value, "url": description}


def read_program(
    written: Any, environment: Mapping[str, str], folder: Path, protocol: Protocol, config: ConnectionConfig
) -> Program | None:
    fields = Fields(written, "agent")

    def expanded(key: str, source: str) -> str:
        if "\0" in (text := expand(source, environment, f"agent.{key}").text):
            raise fields.invalid(key, "cannot hold a NUL character.")
        return text

    def text(key: str) -> str:
        return expanded(key, fields.get(key, str, "")).strip()

    if (kind := _kind_of(fields)) is None:
        if protocol is Protocol.CLIENT:
            raise fields.invalid("protocol", "is not written for an agent that Testigo runs. Give python or command.")
        return None
    timeout = fields.values.get("start_timeout_ms")
    if isinstance(timeout, str) and re.fullmatch("[0-9]{1,18}", digits := text("start_timeout_ms")):
        timeout = int(digits)
    timeout_ms = Fields({"start_timeout_ms": timeout}, "agent").get(
        "start_timeout_ms", START_TIMEOUT.shape, START_TIMEOUT.default
    )
    if kind == "python":
        if not _TARGET.fullmatch(target := text("python")):
            raise fields.invalid("python", "must be file.py:name or package.module:name.")
        if (source := target.rpartition(":")[0]).endswith(".py") and not _is_file(folder / source):
            raise fields.invalid("python", "names a file that does not exist. Its path starts at this file's folder.")
        return Function(folder, target, text("interpreter") or None, timeout_ms)
    words = tuple(expanded(kind, word) for word in _words(fields, kind))
    words = ("env", *words) if _ASSIGNMENT.match(words[0]) else words
    if kind == "command":
        return Command(folder, words)
    agent = read_url("agent.url", config.base_url, schemes=spec_of(protocol).schemes)
    if "{{" in (ready := text("ready")):
        raise fields.invalid("ready", "cannot have {{placeholders}}.")
    return Server(folder, words, agent, read_url("agent.ready", ready, agent) if ready else None, timeout_ms)


def _secrets_named(written: Mapping[str, Any], environment: Mapping[str, str]) -> dict[str, str]:
    """The secrets that the program is given, as the connection's variables, so that no log keeps them."""
    texts = (each for key in _KEYS for each in expand_all(written.get(key), environment, f"agent.{key}")[1].values())
    return {secret.variable: f"${{{secret.name}}}" for text in texts for secret in text.secrets}


def _kind_of(fields: Fields) -> str | None:
    kinds = [each for each in _KINDS if each in fields]
    if len(kinds) > 1:
        raise fields.invalid(kinds[1], f"cannot be used with {kinds[0]}. To compare agents, list them under agents.")
    for key, owners in _GOES_WITH.items():
        if key in fields and not set(kinds) & set(owners):
            raise fields.invalid(key, f"can be used only with {' or '.join(owners)}.")
    return next(iter(kinds), None)


def _words(fields: Fields, key: str) -> list[str]:
    """Text is split before its variables are filled in, so that what a variable holds stays one argument."""
    written = fields.values[key]
    if isinstance(written, str):
        try:
            words = shlex.split(written)
        except ValueError:
            raise fields.invalid(key, "has a quotation mark that is not closed, or ends in a backslash.") from None
        if "\n" in written.strip() or any(
            _SHELL_OPERATOR.fullmatch(word) and word in written.split() for word in words
        ):
            raise fields.invalid(
                key, 'must be one command, and is not run by a shell. For one, write [sh, -c, "your command"].'
            )
    elif isinstance(written, list) and all(type(each) in (str, int) for each in written):
        words = list(map(str, written))
    else:
        raise fields.invalid(key, "must be a command line, or a list of a program and its arguments as text.")
    if not words or not words[0].strip():
        raise fields.invalid(key, "must name a program.")
    return words


def _is_file(path: Path) -> bool:
    with suppress(OSError):  # The text may be too long for a file's name.
        return path.is_file()
    return False
