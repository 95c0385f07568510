"""An HTTP request as the user describes it, and as it is once its variables are filled in."""

import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

import msgspec

from domain.agents.connections.fields import Fields
from domain.agents.connections.templates import (
    PLACEHOLDER,
    Template,
    Text,
    Variables,
    compile_text,
    compile_value,
    spell,
)
from domain.agents.connections.urls import Endpoint
from domain.common.errors import Invalid

REQUEST_KEYS = ("method", "headers", "body", "timeoutMs")
FORM = "application/x-www-form-urlencoded"
HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
MAX_TIMEOUT_MS = 30 * 60 * 1000

_METHODS = ("POST", "GET", "PUT", "PATCH", "DELETE")
_MANAGED_HEADERS = {"host", "content-length", "transfer-encoding"}
_NOT_FOR_HEADERS = re.compile(r"[^ -~]+")


@dataclass(frozen=True, repr=False)
class Request:
    method: str
    url: str
    headers: dict[str, str]
    body: bytes | None


@dataclass(frozen=True, repr=False)
class RequestTemplate:
    method: str
    endpoint: Endpoint
    headers: dict[str, Text]
    body: Template | None
    encode_body: Callable[[Any], bytes]
    timeout_ms: int

    def fill(self, variables: Variables) -> Request:
        headers = {name: value(variables) for name, value in self.headers.items()}
        if self.endpoint.login:
            headers.setdefault("Authorization", basic(self.endpoint.login(variables)))
        body = self.encode_body(self.body(variables)) if self.body else None
        return Request(self.method, self.endpoint.origin + self.endpoint.target(variables), headers, body)


def read_request(
    fields: Fields, endpoint: Endpoint, default_body: Template | None = None, accept: str = "application/json, */*"
) -> RequestTemplate:
    method = fields.choice("method", _METHODS, "POST")
    written = _read_headers(fields.child("headers"))
    source = fields.data("body")
    if method == "GET" and source is not None:
        raise fields.invalid("body", "cannot be sent with GET. Put the placeholders in the URL.")
    body = None if method == "GET" else default_body if source is None else compile_value(source)
    headers = {"Accept": accept} | ({"Content-Type": "application/json"} if body else {}) | written
    return RequestTemplate(
        method,
        endpoint,
        {name: compile_text(value, header_text) for name, value in headers.items()},
        body,
        _body_encoder(fields, source, headers.get("Content-Type", "").lower()),
        fields.whole("timeoutMs", 60_000, 1, MAX_TIMEOUT_MS),
    )


def basic(login: str) -> str:
    return "Basic " + b64encode(login.encode()).decode()


def header_text(text: str) -> str:
    """Line breaks, and all else that is not printable ASCII, percent-encoded."""
    return _NOT_FOR_HEADERS.sub(lambda found: quote(found[0]), text)


def one_line(fields: Fields, key: str, default: str | None = None) -> str:
    """A value for a header, without the white space that pasting leaves around it."""
    value = fields.text(key, default).strip()
    if not value.isprintable():
        raise fields.invalid(key, "cannot hold line breaks or other control characters.")
    return value


def _read_headers(fields: Fields) -> dict[str, str]:
    headers = {}
    for name, value in fields.values.items():
        if not HEADER_NAME.fullmatch(name):
            raise Invalid(fields.name, "has a key that is not a header name: it cannot hold spaces or colons.")
        if name.lower() in _MANAGED_HEADERS:
            raise fields.invalid(name, "is set for each request, and cannot be chosen.")
        if name.title() in headers:
            raise fields.invalid(name, "is given twice.")
        headers[name.title()] = spell(value) if isinstance(value, int | float) else one_line(fields, name, "")
    return headers


def _body_encoder(fields: Fields, source: Any, content_type: str) -> Callable[[Any], bytes]:
    if content_type.startswith("text/plain"):
        return lambda value: spell(value).encode()
    if content_type.startswith(FORM):
        if source is not None and not isinstance(source, dict):
            raise fields.invalid("body", "must be an object, to be sent as a form.")
        return lambda value: urlencode({key: spell(item) for key, item in value.items()}).encode()
    if isinstance(source, str) and not PLACEHOLDER.fullmatch(source):
        raise fields.invalid(
            "body", "must be JSON itself, not a string that holds it. To send text, set Content-Type to text/plain."
        )
    return msgspec.json.encode
