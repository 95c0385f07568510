"""Finding an agent's function in Python files. They are parsed and never imported, so none of their code runs."""

import ast
import warnings
from pathlib import Path

from domain.common.errors import Invalid

Function = ast.FunctionDef | ast.AsyncFunctionDef

FIELDS = ("message", "history", "session_id", "attempt_id", "customer_id", "mandate", "sandbox", "traceparent", "tools")
"""What the harness gives a function. Only `testigo run` may import that, so a test keeps the two lists alike."""
_MAX_FILE_BYTES = 1 << 20
_NOT_AGENTS = ("test_*.py", "*_test.py", "conftest.py", ".*")
_DECORATORS_OF_OTHERS = ("get", "post", "route", "websocket", "tool", "tool_plain", "function_tool")
"""A web handler or a tool may take a `message` too."""


def functions_in(folder: Path) -> list[tuple[Path, str]]:
    """The functions that look like an agent, in the folder's own files."""
    files = [file for file in sorted(folder.glob("*.py")) if not any(map(file.match, _NOT_AGENTS))]
    return [(file, each.name) for file in files for each in _functions(_parse(file)) if _looks_like_agent(each)]


def named_function(target: str) -> tuple[Path, str]:
    """`target` is file.py:name, or a file that has only one such function."""
    source, name = (target, "") if target.endswith(".py") else target.rpartition(":")[::2]
    if not (source.endswith(".py") and (file := Path(source)).is_file()):
        raise Invalid(target, "names no Python file that exists. Give file.py:name, such as agent.py:answer.")
    module = _parse(file)
    functions = {each.name: each for each in _functions(module)}
    likely = [each.name for each in functions.values() if _looks_like_agent(each)]
    if source == target:
        if len(likely) != 1:
            found = (
                f"several functions that take `message`: {', '.join(likely)}"
                if likely
                else "no function that takes `message`"
            )
            raise Invalid(target, f"has {found}. Name one, as in {source}:{next(iter(likely or functions), 'answer')}.")
        return file, likely[0]
    if not all(part.isidentifier() for part in name.split(".")) or (module and not _may_bind(module, name)):
        raise Invalid(target, f"names nothing in that file. Its functions are: {', '.join(functions) or 'none'}.")
    if name in functions and (unknown := _unknown_parameters(functions[name])):
        raise Invalid(
            target, f"needs `{unknown[0]}`. An agent's function takes only these, by name: {', '.join(FIELDS)}."
        )
    return file, name


def _parse(file: Path) -> ast.Module | None:
    """Returns None for a file that cannot be read here. The user's own Python may be newer, and read it."""
    try:
        if not file.is_file() or file.stat().st_size > _MAX_FILE_BYTES:
            return None
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _functions(module: ast.Module | None) -> list[Function]:
    """Of several with one name, the last counts."""
    return list({each.name: each for each in module.body if isinstance(each, Function)}.values()) if module else []


def _may_bind(module: ast.Module, name: str) -> bool:
    """A name may also be assigned or imported."""
    names = {getattr(node, field, None) for node in ast.walk(module) for field in ("id", "name", "asname")}
    return bool(names & {name.partition(".")[0], "*"})


def _looks_like_agent(function: Function) -> bool:
    decorators = [ast.unparse(each).partition("(")[0].rpartition(".")[2] for each in function.decorator_list]
    return (
        not function.name.startswith("_")
        and not set(decorators) & set(_DECORATORS_OF_OTHERS)
        and any(each.arg == "message" for each in (*function.args.args, *function.args.kwonlyargs))
        and not _unknown_parameters(function)
    )


def _unknown_parameters(function: Function) -> list[str]:
    """Those that have no default, and that no turn would give."""
    given = function.args
    positional = [*given.posonlyargs, *given.args]
    required = positional[: len(positional) - len(given.defaults)]
    required += [each for each, default in zip(given.kwonlyargs, given.kw_defaults, strict=True) if default is None]
    return [each.arg for each in required if each.arg not in FIELDS or each in given.posonlyargs]
