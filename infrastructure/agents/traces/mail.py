"""Passing spans from the server that takes them to the worker that waits for them.

A conversation has one mailbox, and the ids of its traces all start with the mailbox's 96 random bits. So knowing a
trace's id is the right to add spans to it, for as long as the conversation lasts, and all other spans are dropped.
"""

import re
import secrets
from typing import TYPE_CHECKING

import msgspec

from application.ports.mailboxes import Mailboxes
from domain.agents.traces.spans import Span
from domain.agents.traces.trace import MAX_SPANS
from domain.common.errors import Unavailable

if TYPE_CHECKING:
    from infrastructure.agents.traces.otlp import Export

MAX_TRACE_BYTES = 4 << 20
"""Of what is kept of a trace's spans, which is little more than their arguments, results and passages."""
_MAX_WAITING_BYTES = 16 << 20
_TRACE_ID = re.compile("[0-9a-f]{32}")
_SHARED_DIGITS = 24


class Batch(msgspec.Struct):
    trace_id: str
    spans: list[Span]
    is_over_limit: bool = False


def new_trace_id(sibling: str = "") -> str:
    """`sibling` is the id of another trace in the same conversation."""
    shared = sibling[:_SHARED_DIGITS]
    return shared + secrets.token_hex(16)[len(shared) :]


def mailbox_of(trace_id: str) -> str:
    return f"spans:{trace_id[:_SHARED_DIGITS]}"


def deliver(mailboxes: Mailboxes, export: "Export") -> None:
    """Raises Unavailable, which has the exporter try again, if a worker has not been emptying its mailbox."""
    trace_ids = list(filter(_TRACE_ID.fullmatch, export.trace_ids))
    sizes = mailboxes.sizes(set(map(mailbox_of, trace_ids)))
    messages: dict[str, list[bytes]] = {name: [] for name, size in sizes.items() if size < _MAX_WAITING_BYTES}
    for trace_id in trace_ids:
        if (name := mailbox_of(trace_id)) in messages:
            spans = export.spans_of(trace_id)
            message = msgspec.json.encode(Batch(trace_id, spans))
            if len(spans) > MAX_SPANS or len(message) > MAX_TRACE_BYTES:
                message = msgspec.json.encode(Batch(trace_id, [], is_over_limit=True))
            messages[name].append(message)
    for name, each in messages.items():
        mailboxes.post(name, each)
    if len(messages) < len(sizes):
        raise Unavailable("Too many spans of one conversation are waiting to be read. Try again.")
