"""The trace of one turn: the calls that it shows, and whether it can be trusted to show them all."""

import secrets
from collections.abc import Iterable
from dataclasses import replace

from domain.agents.conversation import CallSource, Reply, ReportedCall
from domain.agents.traces.spans import ANY_TOOL, Span

MAX_SPANS = 10_000

_HAND_OFF = "transfer_to_"
_NOT_RUN = ("final_result", _HAND_OFF)
"""Frameworks offer a model its structured answer and its hand-offs as tools, and run no tool for them."""


class Trace:
    def __init__(self, id: str) -> None:
        self.id = id
        self._parent_id = secrets.token_hex(8)
        self._spans: dict[str, Span] = {}
        self.is_over_limit = False

    @property
    def traceparent(self) -> str:
        """In the W3C format. Its last field asks the agent to record the trace."""
        return f"00-{self.id}-{self._parent_id}-01"

    def add(self, spans: Iterable[Span]) -> list[Span]:
        """Returns those that are new, since an exporter that retries sends a span again."""
        new = []
        for span in spans:
            if span.id in self._spans:
                continue
            if len(self._spans) == MAX_SPANS:
                self.is_over_limit = True
                break
            self._spans[span.id] = span
            new.append(span)
        return new

    @property
    def has_ended(self) -> bool:
        """A span is sent when it ends, so one whose parent has not come belongs to work that is still going on."""
        parents = {span.parent_id for span in self._spans.values()}
        return parents - self._spans.keys() == {self._parent_id}

    @property
    def gap(self) -> str | None:
        """Why the agent may have made more calls than the trace shows, as a clause that can follow "because"."""
        spans = self._spans.values()
        if self.is_over_limit:
            return "its trace is over the size limit"
        if not spans:
            return "no span of its trace arrived in time"
        if not self.has_ended:
            return "some spans of its trace did not arrive in time"
        if any(span.is_unreadable for span in spans):
            return "a span of its trace has lost attributes, or does not name its tool"
        if not any(span.is_about_ai for span in spans):
            return "no span of its trace is in the GenAI or OpenInference conventions"
        called = {span.call.name for span in spans if span.call}
        missing = {name for span in spans for name in span.requested if not name.startswith(_NOT_RUN)} - called
        if missing - {ANY_TOOL} or (missing and not called):
            return "its model asked for a tool that has no span in the trace"
        return None

    @property
    def calls(self) -> tuple[ReportedCall, ...]:
        """In the order in which they started. A call that two instrumentations both traced counts once."""
        spans = self._in_order()
        calls = {span.id: span.call for span in spans if span.call}
        for span in reversed(spans):
            inner, outer = calls.get(span.id), calls.get(span.parent_id)
            if inner and outer and span.id != span.parent_id and _may_be_same(inner, outer):
                arguments = inner.arguments if outer.arguments is None else outer.arguments
                result = inner.result if outer.result is None else outer.result
                calls[span.parent_id] = replace(outer, arguments=arguments, result=result)
                del calls[span.id]
        ordered, named = [], {call.name for call in calls.values()}
        for span in spans:
            ordered += [calls[span.id]] if span.id in calls else []
            for name in span.requested:
                if name.startswith(_HAND_OFF) and name not in named:  # The model's request is all that shows it.
                    named.add(name)
                    ordered.append(ReportedCall(name, None, source=CallSource.TRACE))
        return tuple(ordered)

    @property
    def context(self) -> tuple[str, ...]:
        """Each passage once, since a retriever that wraps another reports the same ones."""
        return tuple(dict.fromkeys(passage for span in self._in_order() for passage in span.passages))

    def added_to(self, reply: Reply, gap: str | None = None) -> Reply:
        """A call that is both in the answer and in the trace counts once. `gap` is a further reason for doubt."""
        traced, told = self.calls, reply.calls or ()
        gap = gap or self.gap or reply.calls_gap
        untraced = _without(told, traced)
        if told and not _without(traced, told) and (untraced or any(call.arguments is None for call in traced)):
            calls = told
        else:
            calls = traced + untraced
            gap = gap or ("its answer and its trace list different calls" if untraced else None)
        context = tuple(dict.fromkeys((*reply.context, *self.context)))
        return replace(reply, calls=calls, context=context, calls_gap=gap)

    def _in_order(self) -> list[Span]:
        return sorted(self._spans.values(), key=lambda span: span.started_ns)


def _without(calls: Iterable[ReportedCall], others: Iterable[ReportedCall]) -> tuple[ReportedCall, ...]:
    """Each of the others takes away one call that it could be."""
    left = list(calls)
    for other in others:
        for index, call in enumerate(left):
            if _may_be_same(call, other):
                del left[index]
                break
    return tuple(left)


def _may_be_same(one: ReportedCall, other: ReportedCall) -> bool:
    return one.name == other.name and (None in (one.arguments, other.arguments) or one.arguments == other.arguments)
