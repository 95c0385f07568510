"""The function of a `python` check. Its code is parsed here, and never run."""

import ast
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from domain.checks import fields
from domain.checks.registry import Check
from domain.common.errors import Invalid, did_you_mean
from domain.common.python_subset import parse_module, unsupported_in

ARGUMENTS = ("reply", "messages", "calls", "state")


@dataclass(frozen=True)
class CheckFunction:
    code: str
    file: str
    """What errors call the code."""
    name: str
    line: int
    takes: frozenset[str]
    """The arguments that it accepts."""
    reads: frozenset[str]
    """Those of them that it uses."""
    optional: frozenset[str]
    """Those of them that it can do without."""


def function_name(value: Any) -> str:
    file, colon, name = (written := fields.text(value).strip()).rpartition(":")
    is_file = file.lower().endswith(".py") and file.isprintable()
    if not name.isidentifier() or (colon and not is_file) or len(written) > 1000:
        raise ValueError("must name a function, as in checks.py:name")
    return written


def source_code(value: Any) -> str:
    """A checkout or a browser that changes the line ends does not make it another check."""
    return fields.visible_text(value).replace("\r\n", "\n").replace("\r", "\n")


def function_of(check: Check) -> CheckFunction:
    """Raises Invalid, with the file and the line, for a function that cannot be called."""
    if "code" not in check:
        problem = "is required: give the function's source. Only the testigo command reads it from a .py file."
        raise Invalid("code", problem)
    return _function(check["value"], check["code"])


@lru_cache(maxsize=256)
def _function(value: str, code: str) -> CheckFunction:
    file, _, name = value.rpartition(":")
    file = file or "the code"
    module = _parsed(code, file)
    defined = [node for node in module.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    if not (found := [node for node in defined if node.name == name]):
        raise Invalid("value", f"{file} has no function '{name}'.{did_you_mean(name, [n.name for n in defined])}")
    function, signature = found[-1], found[-1].args
    place = f"{file}, line {function.lineno}"
    if found[1:]:
        raise Invalid("code", f"{place}: '{name}' is already defined on line {found[0].lineno}.")
    if isinstance(function, ast.AsyncFunctionDef) or signature.posonlyargs or signature.vararg:
        raise Invalid("code", f"{place}: '{name}' must be a plain function that takes its arguments by name.")
    defaults = [*[None] * (len(signature.args) - len(signature.defaults)), *signature.defaults, *signature.kw_defaults]
    named = {each.arg: default for each, default in zip(signature.args + signature.kwonlyargs, defaults, strict=True)}
    for argument, default in named.items():
        if argument not in ARGUMENTS and default is None:
            problem = f"'{name}' takes `{argument}`, but a check is given only {', '.join(ARGUMENTS)}."
            raise Invalid("code", f"{place}: {problem}{did_you_mean(argument, ARGUMENTS)}")
    used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    gathered = set(ARGUMENTS) - named.keys() if signature.kwarg and signature.kwarg.arg in used else set()
    takes = frozenset(named.keys() & ARGUMENTS | gathered)
    reads = takes if function.decorator_list or "locals" in used else takes & (used | gathered)
    optional = frozenset(each for each in takes if each in gathered or named[each])
    return CheckFunction(code, file, name, function.lineno, takes, reads, optional)


def _parsed(code: str, file: str) -> ast.Module:
    try:
        module = parse_module(code, file)
    except SyntaxError as error:
        raise Invalid("code", f"{file}, line {error.lineno or 1}: {error.msg}.") from None
    except (ValueError, RecursionError, MemoryError):
        raise Invalid("code", f"{file} has a NUL character, or is nested too deeply.") from None
    for node, problem in unsupported_in(module):
        raise Invalid("code", f"{file}, line {node.lineno}: {problem}")
    return module
