"""`{{placeholders}}`. A template is compiled once, and the values that go into it are never read as templates."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from domain.agents.connections.config import Place
from domain.common.errors import did_you_mean
from domain.common.json_paths import follow
from domain.common.json_values import as_text

Variables = Mapping[str, Any]
Text = Callable[[Variables], str]
Template = Callable[[Variables], Any]

PLACEHOLDER = re.compile(r"\{\{\s*(?:\.\.\.)?(\w[\w.-]*)\s*\}\}")
_SPREAD = re.compile(r"\{\{\s*\.\.\.(\w[\w.-]*)\s*\}\}")


class TemplateError(Exception):
    """A template cannot be filled in. The message is a sentence that quotes no value."""


def compile_text(source: str, encode: Callable[[str], str] = str, literal: Callable[[str], str] = str) -> Text:
    """`encode` is applied to each value, and `literal` to the text around them. Null is written as nothing."""
    first, *rest = PLACEHOLDER.split(source)
    head = literal(first)
    if not rest:
        return lambda _: head
    pairs = [(name, literal(after)) for name, after in zip(rest[::2], rest[1::2], strict=True)]
    return lambda variables: (
        head + "".join(encode(as_template_text(_look_up(name, variables))) + after for name, after in pairs)
    )


def compile_value(source: Any) -> Template:
    """A string that is exactly one placeholder keeps its value's type; `{{...name}}` in a list adds its items."""
    if isinstance(source, str):
        whole = PLACEHOLDER.fullmatch(source)
        return (lambda variables: _look_up(whole[1], variables)) if whole else compile_text(source)
    if isinstance(source, dict):
        members = [(key, compile_value(value)) for key, value in source.items()]
        return lambda variables: {key: fill(variables) for key, fill in members}
    if isinstance(source, list):
        groups = [_compile_items(item) for item in source]
        return lambda variables: [item for fill in groups for item in fill(variables)]
    return lambda _: source


def as_template_text(value: Any) -> str:
    return "" if value is None else as_text(value)


def leaves(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Every value that is not an object or a list, with its place."""
    if isinstance(value, dict):
        for key, child in value.items():
            yield from leaves(child, (*place, key))
    elif isinstance(value, list):
        for index, child in enumerate(value):
            yield from leaves(child, (*place, index))
    else:
        yield place, value


def with_leaves(value: Any, changes: Mapping[Place, Any], place: Place = ()) -> Any:
    """A copy with other values at these places. No two places share an object, as they can after YAML's aliases."""
    if isinstance(value, dict):
        return {key: with_leaves(item, changes, (*place, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [with_leaves(item, changes, (*place, index)) for index, item in enumerate(value)]
    return changes.get(place, value)


def names_in(source: Any) -> set[str]:
    return {name for _, leaf in leaves(source) if isinstance(leaf, str) for name in PLACEHOLDER.findall(leaf)}


def _compile_items(source: Any) -> Callable[[Variables], list[Any]]:
    spread = _SPREAD.fullmatch(source) if isinstance(source, str) else None
    fill = compile_value(source)

    def items(variables: Variables) -> list[Any]:
        value = fill(variables)
        return value if spread and isinstance(value, list) else [value]

    return items


def _look_up(name: str, variables: Variables) -> Any:
    if name in variables:
        return variables[name]
    root, *steps = name.split(".")
    if root in variables:
        if variables[root] is None:
            return None
        if found := follow(steps, variables[root]):
            return found[0]
    known = {*variables, *(".".join(map(str, place)) for place, _ in leaves(dict(variables)))}
    raise TemplateError(f"The variable '{name}' has no value, so nothing was sent.{did_you_mean(name, known)}")
