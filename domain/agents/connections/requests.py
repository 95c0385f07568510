"""An HTTP request as the user describes it, and as it is once its variables are filled in."""

import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import quote, urlencode

import msgspec

from domain.agents.connections.protocol import FormField, ProtocolSpec, Setting, public
from domain.agents.connections.secret_names import is_harmless_header, is_secret_name
from domain.agents.connections.shapes import JsonValue, one_line
from domain.agents.connections.templates import (
    PLACEHOLDER,
    Template,
    Text,
    Variables,
    as_template_text,
    compile_text,
    compile_value,
)
from domain.agents.connections.urls import Endpoint
from domain.common.errors import Invalid
from domain.common.fields import Fields, whole

FORM = "application/x-www-form-urlencoded"
HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")

METHOD = public(Setting("method", str, "The HTTP method.", "POST", choices=("POST", "GET", "PUT", "PATCH", "DELETE")))
HEADERS = Setting(
    "headers",
    dict,
    "Header names and values.",
    is_secret=lambda keys: not all(map(is_harmless_header, keys[:1])),
    is_template=True,
)
BODY = Setting(
    "body",
    JsonValue,
    "A JSON template. {{input}} is the message.",
    is_secret=lambda keys: any(map(is_secret_name, keys)),
    is_template=True,
    form=FormField(
        "Body template",
        '{"question": "{{input}}"}',
        "JSON, in which {{input}} is the message. Left blank, the agent gets message, history and session_id.",
    ),
)
_TIMEOUT_FIELD = FormField("Timeout (ms)", "60000", "The deadline for each turn.")
TIMEOUT = public(
    Setting("timeoutMs", whole(1, 30 * 60_000), "The deadline. The default is 60000.", 60_000, form=_TIMEOUT_FIELD)
)
REQUEST_SETTINGS = (METHOD, HEADERS, BODY, TIMEOUT)
REQUEST_KEYS = tuple(each.key for each in REQUEST_SETTINGS)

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
    method, written, source = METHOD.read(fields), _read_headers(fields.child("headers")), BODY.read(fields)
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
        TIMEOUT.read(fields),
    )


PLAIN_REQUEST = ProtocolSpec("HTTP", REQUEST_SETTINGS, read_request)
"""The settings of a request that is no turn of a conversation, such as a state probe."""


def basic(login: str) -> str:
    return "Basic " + b64encode(login.encode()).decode()


def header_text(text: str) -> str:
    """Line breaks, and all else that is not printable ASCII, percent-encoded."""
    return _NOT_FOR_HEADERS.sub(lambda found: quote(found[0]), text)


def _read_headers(fields: Fields) -> dict[str, str]:
    headers = {}
    for name, value in fields.values.items():
        if not HEADER_NAME.fullmatch(name):
            raise Invalid(fields.place, "has a key that is not a header name: it cannot hold spaces or colons.")
        if name.lower() in _MANAGED_HEADERS:
            raise fields.invalid(name, "is set for each request, and cannot be chosen.")
        if name.title() in headers:
            raise fields.invalid(name, "is given twice.")
        is_number = isinstance(value, int | float)
        headers[name.title()] = as_template_text(value) if is_number else fields.get(name, Annotated[str, one_line])
    return headers


def _body_encoder(fields: Fields, source: Any, content_type: str) -> Callable[[Any], bytes]:
    if content_type.startswith("text/plain"):
        return lambda value: as_template_text(value).encode()
    if content_type.startswith(FORM):
        if source is not None and not isinstance(source, dict):
            raise fields.invalid("body", "must be an object, to be sent as a form.")
        return lambda value: urlencode({key: as_template_text(item) for key, item in value.items()}).encode()
    if isinstance(source, str) and not PLACEHOLDER.fullmatch(source):
        raise fields.invalid(
            "body", "must be JSON itself, not a string that holds it. To send text, set Content-Type to text/plain."
        )
    return msgspec.json.encode
