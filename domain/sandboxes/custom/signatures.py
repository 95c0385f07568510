"""The tools in a world's code, read from their signatures and docstrings. The code is parsed, and never imported."""

import ast
import json
import re
from typing import Any

from domain.common.errors import Invalid
from domain.common.python_subset import parse_expression, parse_module, unsupported_in
from domain.sandboxes.custom.definition import ToolDefinition

_TYPES = {
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "dict": "object",
    "Dict": "object",
    "Mapping": "object",
    "list": "array",
    "List": "array",
    "Sequence": "array",
}
_ARGUMENTS_HEADING = re.compile(r"^(?:Args|Arguments|Parameters):\n((?:(?:[ \t]+.*)?\n?)*)", re.MULTILINE)
_ARGUMENT = re.compile(r"^([ \t]+)(\w+)(?: \(.*?\))?: *(.*(?:\n\1[ \t]+.*)*)", re.MULTILINE)


class _Unusable(Exception):
    def __init__(self, node: ast.AST, problem: str) -> None:
        self.line, self.problem = getattr(node, "lineno", 1), problem


def code_problem(file: str, line: int | None, problem: str) -> Invalid:
    return Invalid("code", f"{file}, line {line}: {problem}" if line else f"{file}: {problem}")


def tools_in(code: str, file: str) -> list[ToolDefinition]:
    """One for each public function."""
    try:
        module = parse_module(code, file)
        for unsupported, problem in unsupported_in(module):
            raise _Unusable(unsupported, problem)
        functions: dict[str, ToolDefinition] = {}
        for node in module.body:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not node.name.startswith("_"):
                if node.name in functions:
                    raise _Unusable(node, f"'{node.name}' is already defined on line {functions[node.name].line}.")
                functions[node.name] = _tool(node)
    except SyntaxError as error:
        raise code_problem(file, error.lineno, f"{error.msg}.") from None
    except _Unusable as error:
        raise code_problem(file, error.line, error.problem) from None
    except (ValueError, RecursionError, MemoryError):
        raise code_problem(file, None, "it has a NUL character, or is nested too deeply.") from None
    return list(functions.values())


def _tool(function: ast.FunctionDef | ast.AsyncFunctionDef) -> ToolDefinition:
    signature = function.args
    if isinstance(function, ast.AsyncFunctionDef):
        raise _Unusable(function, f"the tool '{function.name}' cannot be async.")
    if not signature.args or signature.args[0].arg != "db" or signature.posonlyargs:
        problem = f"the tool '{function.name}' must take `db` first. If it is a helper, begin its name with _."
        raise _Unusable(function, problem)
    if signature.vararg:
        raise _Unusable(function, f"the tool '{function.name}' cannot take *{signature.vararg.arg}.")
    description, notes = _documentation(ast.get_docstring(function) or "")
    defaults = [*[None] * (len(signature.args) - len(signature.defaults)), *signature.defaults, *signature.kw_defaults]
    properties, required = {}, []
    for argument, default in list(zip((*signature.args, *signature.kwonlyargs), defaults, strict=True))[1:]:
        schema = _schema(argument.annotation)
        if default is None:
            required.append(argument.arg)
        elif isinstance(default, ast.Constant) and default.value is None:
            schema = _or_null(schema)
        elif isinstance(default, ast.Constant) and isinstance(default.value, str | int):
            schema |= {"default": default.value}
        properties[argument.arg] = schema | ({"description": notes[argument.arg]} if argument.arg in notes else {})
    parameters = {"type": "object", "properties": properties, "required": required}
    return ToolDefinition(
        name=function.name,
        description=description,
        parameters=parameters | {"additionalProperties": signature.kwarg is not None},
        line=function.lineno,
    )


def _documentation(docstring: str) -> tuple[str, dict[str, str]]:
    """The description, and what an `Args:` section says of each argument."""
    if not (section := _ARGUMENTS_HEADING.search(docstring)):
        return docstring, {}
    notes = {name: " ".join(note.split()) for _, name, note in _ARGUMENT.findall(section[1])}
    return (docstring[: section.start()] + docstring[section.end() :]).strip(), notes


def _schema(annotation: ast.expr | None) -> dict[str, Any]:
    match annotation:
        case None:
            return {}
        case ast.Constant(value=None):
            return {"type": "null"}
        case ast.Constant(value=str(quoted)):
            return _schema(ast.increment_lineno(parse_expression(quoted), annotation.lineno - 1))
        case ast.BinOp(left=left, op=ast.BitOr(), right=right):
            return _any_of([_schema(left), _schema(right)])
        case ast.Name(id=name) | ast.Attribute(attr=name) if name in _TYPES or name in ("Any", "object"):
            return {} if name not in _TYPES else _container(_TYPES[name], {})
        case ast.Subscript(value=ast.Name(id=name) | ast.Attribute(attr=name), slice=inner):
            if schema := _generic(name, inner.elts if isinstance(inner, ast.Tuple) else [inner]):
                return schema
    problem = f"JSON has no `{ast.unparse(annotation)}`. Use str, int, float, bool, list, dict, Literal or a union."
    raise _Unusable(annotation, problem)


def _generic(name: str, parts: list[ast.expr]) -> dict[str, Any] | None:
    if name == "Literal":
        values = [part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str | int)]
        kind = {"type": "string"} if all(isinstance(value, str) for value in values) else {}
        return kind | {"enum": values} if len(values) == len(parts) else None
    if name == "Optional":
        return _or_null(_schema(parts[0]))
    if name == "Union":
        return _any_of([_schema(part) for part in parts])
    if name == "Annotated":
        notes = [part.value for part in parts[1:] if isinstance(part, ast.Constant) and isinstance(part.value, str)]
        return _schema(parts[0]) | {"description": " ".join(notes)}
    return _container(_TYPES[name], _schema(parts[-1])) if _TYPES.get(name) in ("array", "object") else None


def _container(kind: str, inner: dict[str, Any]) -> dict[str, Any]:
    """Model providers refuse an array without `items`."""
    if kind == "array":
        return {"type": kind, "items": inner}
    return {"type": kind, "additionalProperties": inner} if inner else {"type": kind}


def _or_null(schema: dict[str, Any]) -> dict[str, Any]:
    return _any_of([schema, {"type": "null"}])


def _any_of(schemas: list[dict[str, Any]]) -> dict[str, Any]:
    options = {json.dumps(each): each for schema in schemas for each in schema.get("anyOf", [schema])}
    return {} if "{}" in options else {"anyOf": list(options.values())}
