"""Turns the bytes of an HTTP request into nested parameters, as in `items[0][price]=…`."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote_to_bytes

from domain.sandboxes.billing.bodies import foreign_body
from domain.sandboxes.billing.requests import ACCOUNT_HEADERS, VERSION_HEADER
from domain.sandboxes.calls import Request
from domain.sandboxes.world import MAX_BODY_BYTES, UNREADABLE

MAX_PAIRS = 1000
# A name with a brace, a quote or an angle bracket is a piece of another format, such as broken JSON or XML.
_KEY = re.compile(r"([^\[\]{}<>'\"]+)((?:\[[^\[\]]*\]){0,6})")


def parse_request(
    method: str,
    path: str,
    query: bytes,
    body: bytes,
    idempotency_key: str | None,
    headers: Mapping[str, str] | None = None,
) -> Request:
    """Never raises. A malformed or contradictory pair is kept under UNREADABLE.

    A JSON, multipart or oversized body is named there too, so that it is refused. What it held, up to the limit, is
    among the parameters, so that it can be judged.
    """
    kind, body = foreign_body(body) or ("", body)
    if len(body) > MAX_BODY_BYTES:
        kind, body = "[a body over the limit of 100 kB]", body[:MAX_BODY_BYTES].rpartition(b"&")[0]
    pairs = [pair for source in (query, body) for pair in source.split(b"&") if pair]
    tree: dict[str, Any] = {}
    unreadable = [kind.encode()] if kind else []
    unreadable += [pair for pair in pairs[:MAX_PAIRS] if not _insert(tree, pair)]
    if rest := pairs[MAX_PAIRS:]:
        unreadable.append(b"&".join(rest))
    params = {name: _with_lists(name, value) for name, value in tree.items()}
    if unreadable:
        params[UNREADABLE] = [pair.decode(errors="backslashreplace") for pair in unreadable]
    key = _well_formed(idempotency_key) if idempotency_key else None
    return Request(_well_formed(method).upper(), _well_formed(path), params, key, _recorded(headers or {}))


def _recorded(headers: Mapping[str, str]) -> dict[str, str]:
    sent = {name.lower(): _well_formed(value.strip()) for name, value in headers.items()}
    return {name: sent[name] for name in (*ACCOUNT_HEADERS, VERSION_HEADER) if sent.get(name)}


def _well_formed(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _insert(node: dict[str, Any], pair: bytes) -> bool:
    try:
        key, _, value = (unquote_to_bytes(part).decode() for part in pair.replace(b"+", b" ").partition(b"="))
    except UnicodeDecodeError:
        return False
    match = _KEY.fullmatch(key)
    if not match or match[1] == UNREADABLE:
        return False
    names = [match[1], *re.findall(r"\[(.*?)\]", match[2], re.DOTALL)]
    for depth, name in enumerate(names[:-1]):
        node = node.setdefault(name or _next_index(node, names[depth + 1 :]), {})
        if not isinstance(node, dict):
            return False
    return bool(node.setdefault(names[-1] or str(len(node)), value) == value)


def _next_index(node: dict[str, Any], below: list[str]) -> str:
    """`items[][price]=a&items[][quantity]=2` is one item: a new one starts when a field comes again."""
    last = found = node.get(str(len(node) - 1))
    for name in below:
        found = found.get(name) if isinstance(found, dict) else None
    return str(len(node) - 1 if isinstance(last, dict) and found is None else len(node))


def _with_lists(name: str, node: Any) -> Any:
    """Only keys that count from 0 without a gap make a list, so an index never decides a size."""
    if not isinstance(node, dict):
        return node
    nested = {key: _with_lists(key, value) for key, value in node.items()}
    indexes = [str(index) for index in range(len(nested))]
    return [nested[index] for index in indexes] if name != "metadata" and set(indexes) == set(nested) else nested
