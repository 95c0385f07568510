"""What the interpreter of a team's code does not support."""

import ast
from collections.abc import Iterator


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
