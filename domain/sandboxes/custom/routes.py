"""A tool's own HTTP route, such as `POST /orders/{order_id}/cancel`, and the arguments that a request to it holds."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from domain.common.json_values import read_json
from domain.sandboxes.custom.definition import ToolDefinition
from domain.sandboxes.world import MAX_BODY_BYTES, TOOLS_PATH, UNREADABLE, HttpCall

_ROUTE = re.compile(r"(GET|POST|PUT|PATCH|DELETE) ((?:/(?:[\w.~:@-]+|\{\w+\}))+)/?")
_RESERVED = (TOOLS_PATH, "/sandbox")


def read_route(text: str) -> str:
    method, _, path = " ".join(text.split()).partition(" ")
    if not (route := _ROUTE.fullmatch(f"{method.upper()} {path}")):
        raise ValueError("must be a method and a path, such as 'POST /orders/{order_id}/cancel'")
    if f"{route[2]}/".startswith(tuple(f"{each}/" for each in _RESERVED)):
        raise ValueError(f"cannot begin with {' or '.join(_RESERVED)}, which the sandbox itself serves")
    return f"{route[1]} {route[2]}"


def path_names(route: str) -> list[str]:
    return re.findall(r"\{(\w+)\}", route)


def route_shape(route: str) -> str:
    """Equal for two routes that take the same requests."""
    return re.sub(r"\{\w+\}", "{}", route)


def routed(tools: Iterable[ToolDefinition], method: str, path: str) -> tuple[ToolDefinition, dict[str, str]] | None:
    """The tool, with the arguments in the path. `/orders/open` comes before `/orders/{id}`."""
    sent = f"{method} {path.removesuffix('/')}".split("/")
    for tool in sorted(tools, key=lambda each: (each.route or "").count("{")):
        steps = (tool.route or "").split("/")
        pairs = list(zip(steps, sent, strict=False))
        if len(steps) == len(sent) and all(step == part or (step[:1] == "{" and part) for step, part in pairs):
            return tool, {step[1:-1]: part for step, part in pairs if step[:1] == "{"}
    return None


def arguments_of(sent: HttpCall, in_path: dict[str, str], parameters: dict[str, Any]) -> dict[str, Any]:
    """From the path, the query and a JSON or form body. What cannot be read, or contradicts itself, is UNREADABLE."""
    pairs = parse_qsl(sent.query.decode(errors="replace"), keep_blank_values=True)
    from_json: dict[str, Any] = {}
    if sent.body.lstrip()[:1] not in (b"{", b"") and "x-www-form-urlencoded" in sent.headers.get("Content-Type", ""):
        pairs += parse_qsl(sent.body[:MAX_BODY_BYTES].decode(errors="replace"), keep_blank_values=True)
        from_json = {UNREADABLE: "a body over the limit"} if len(sent.body) > MAX_BODY_BYTES else {}
    elif sent.body.strip():
        from_json = sent.json_arguments()
    texts: dict[str, list[str]] = {}
    for name, text in pairs:
        texts.setdefault(name, []).append(text)
    schemas = parameters.get("properties", {})
    arguments = {name: _typed([text], schemas.get(name)) for name, text in in_path.items()}
    for name, value in (*((name, _typed(each, schemas.get(name))) for name, each in texts.items()), *from_json.items()):
        if str(arguments.setdefault(name, value)) != str(value):
            arguments[UNREADABLE] = {name: value}
    return arguments


def _typed(texts: list[str], schema: Any) -> Any:
    """A path or a query holds only text, so the tool's schema says what it stands for."""
    options = schema.get("anyOf", [schema]) if isinstance(schema, dict) else [{}]
    options = [option for option in options if isinstance(option, dict)]
    if array := next((option for option in options if option.get("type") == "array"), None):
        return [_typed([text], array.get("items")) for text in texts]
    if len(texts) > 1:
        return texts
    if all(option.get("type", "string") != "string" for option in options):
        with suppress(ValueError):
            return read_json(texts[0].lower() if texts[0] in ("True", "False") else texts[0])
    return texts[0]
