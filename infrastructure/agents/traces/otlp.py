"""Reading an OTLP export of spans, in protobuf or JSON. Importing this loads protobuf, so it is left until needed."""

import math
from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import DecodeError
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue
from opentelemetry.proto.trace.v1 import trace_pb2

from domain.agents.traces.spans import Span, read_span
from domain.common.errors import Invalid
from domain.common.json_values import read_json

_IDS = ("traceId", "spanId", "parentSpanId")
_READ = ("name", "startTimeUnixNano", "attributes", "droppedAttributesCount", "status")


class Export:
    """Only the spans that are asked for are read in full, so that those of unknown traces cost little."""

    def __init__(self, body: bytes, is_json: bool) -> None:
        self._by_trace: dict[str, list[Any]] = {}
        try:
            for trace_id, span in _json_spans(body) if is_json else _protobuf_spans(body):
                self._by_trace.setdefault(trace_id, []).append(span)
        except ValueError as error:
            raise Invalid("", f"The body cannot be read: {error}.") from None
        except (DecodeError, AttributeError, KeyError, TypeError):
            raise Invalid(
                "", f"The body is not an OTLP export of spans in {'JSON' if is_json else 'protobuf'}."
            ) from None

    @property
    def trace_ids(self) -> list[str]:
        return list(self._by_trace)

    def spans_of(self, trace_id: str) -> list[Span]:
        return [_from_json(each) if isinstance(each, dict) else _read(each) for each in self._by_trace[trace_id]]


def _protobuf_spans(body: bytes) -> Iterator[tuple[str, trace_pb2.Span]]:
    # TracesData has the same fields as the export request, whose own module would load more.
    for resource in trace_pb2.TracesData.FromString(body).resource_spans:
        for scope in resource.scope_spans:
            yield from ((span.trace_id.hex(), span) for span in scope.spans)


def _json_spans(body: bytes) -> Iterator[tuple[str, dict[str, Any]]]:
    for resource in read_json(body).get("resourceSpans") or ():
        for scope in resource.get("scopeSpans") or ():
            yield from ((span["traceId"].lower(), span) for span in scope.get("spans") or ())


def _from_json(written: dict[str, Any]) -> Span:
    """OTLP writes ids in hex, where protobuf's own JSON has base64. A span that cannot be read still counts."""
    try:
        ids = {key: b64encode(bytes.fromhex(written.get(key) or "")).decode() for key in _IDS}
        fields = ids | {key: written[key] for key in _READ if key in written}
        return _read(json_format.ParseDict(fields, trace_pb2.Span(), ignore_unknown_fields=True))
    except (json_format.ParseError, TypeError, ValueError):
        return Span("", str(written.get("parentSpanId")).lower(), 0, is_unreadable=True)


def _read(span: trace_pb2.Span) -> Span:
    ids, cut = (span.span_id.hex(), span.parent_span_id.hex()), span.dropped_attributes_count > 0
    failed = span.status.code == trace_pb2.Status.STATUS_CODE_ERROR
    return read_span(*ids, span.start_time_unix_nano, span.name, _mapping(span.attributes), failed, cut)


def _mapping(pairs: Iterable[KeyValue]) -> dict[str, Any]:
    return {pair.key: _plain(pair.value) for pair in pairs}


def _plain(value: AnyValue) -> Any:
    """As a value that JSON can hold."""
    match value.WhichOneof("value"):
        case None:
            return None
        case "array_value":
            return [_plain(each) for each in value.array_value.values]
        case "kvlist_value":
            return _mapping(value.kvlist_value.values)
        case "bytes_value":
            return b64encode(value.bytes_value).decode()
        case "double_value" if not math.isfinite(value.double_value):
            return str(value.double_value)
        case field:
            return getattr(value, field)
