"""Parsing a team's code, and finding what its interpreter does not support."""

import ast
import threading
import warnings
from collections.abc import Iterator

_PARSING = threading.Lock()
"""Early releases of Python 3.11 raise SystemError when two threads parse at once (CPython's gh-106905)."""


def parse_module(code: str, file: str) -> ast.Module:
    with _PARSING, warnings.catch_warnings(action="ignore"):
        return ast.parse(code, file)


def parse_expression(code: str) -> ast.expr:
    with _PARSING:
        return ast.parse(code, mode="eval").body


def unsupported_in(module: ast.Module) -> Iterator[tuple[ast.expr | ast.stmt, str]]:
    """The interpreter would refuse these only when it came to them, in the middle of an attempt."""
    for node in ast.walk(module):
        match node:
            case ast.Call(func=ast.Name(id="next"), args=[ast.GeneratorExp(), *_]):
                yield node, "next() cannot take a generator expression here. Make a list, and take [0]."
            case ast.ClassDef(bases=[ast.Name(id=base), *_]) if base.endswith(("Exception", "Error")):
                yield node, "an exception cannot be subclassed here. Raise ValueError to refuse a call."
            case ast.Raise(exc=ast.Call(args=[_, _, *_])):
                yield node, "an exception can take only one argument here: its message."
