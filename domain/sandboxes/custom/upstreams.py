"""The team's own servers that tools are forwarded to. Each is read, guarded and kept secret as a connection is."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.connection import SecretRef
from domain.agents.connections.requests import PLAIN_REQUEST
from domain.agents.connections.scrubbing import HIDDEN
from domain.agents.connections.secrets import split_secrets
from domain.agents.connections.settings import validate
from domain.agents.connections.shapes import NotBlank
from domain.agents.connections.templates import as_template_text, names_in
from domain.agents.connections.unmasking import restore_masked
from domain.common.errors import Invalid
from domain.common.fields import Fields, whole

MCP = "forward_mcp"
"""The place of the world's MCP server. That of a single tool's server is `tools.NAME.forward`."""
UPSTREAM_FIELDS = ("url", "headers", "timeout_ms")
TIMEOUT_MS = 30_000
MAX_TIMEOUT_MS = 120_000


@dataclass(frozen=True)
class Upstream:
    """This shape is stored: fields are only ever added. Each secret in it is `***`, and is in the vault."""

    url: str
    headers: dict[str, str] = field(default_factory=dict)
    timeout_ms: int = TIMEOUT_MS
    secrets: tuple[SecretRef, ...] = ()

    @classmethod
    def without_secrets(cls, request: ConnectionConfig) -> "Upstream":
        hidden = split_secrets(request)[0]
        return cls(hidden.base_url, hidden.message_config["headers"], hidden.message_config["timeoutMs"])

    @property
    def request(self) -> ConnectionConfig:
        return _request(self.url, self.headers, self.timeout_ms)

    @property
    def document(self) -> str | dict[str, Any]:
        more: dict[str, Any] = {"headers": self.headers} if self.headers else {}
        more |= {"timeout_ms": self.timeout_ms} if self.timeout_ms != TIMEOUT_MS else {}
        return {"url": self.url, **more} if more else self.url


@dataclass(frozen=True)
class ListedTool:
    """A tool as an MCP server describes it."""

    name: str
    description: str
    parameters: dict[str, Any]
    read_only: bool


def read_upstream(written: object, place: str, earlier: ConnectionConfig | None) -> ConnectionConfig:
    """The request, with its secrets in the clear. Those that are masked come from `earlier`, in the clear too."""
    if not isinstance(written, str | Mapping):
        raise Invalid(place, "must be a URL, or a mapping with `url` and `headers`.")
    fields = Fields({"url": written} if isinstance(written, str) else written, place, UPSTREAM_FIELDS)
    headers = {
        name: as_template_text(value) if isinstance(value, int | float) else value
        for name, value in fields.child("headers").values.items()
    }
    timeout_ms = fields.get("timeout_ms", whole(1, MAX_TIMEOUT_MS), TIMEOUT_MS)
    request = _request(fields.get("url", NotBlank), headers, timeout_ms)
    if names_in(vars(request)):
        raise Invalid(place, "cannot hold {{placeholders}}. A call's arguments are sent as its JSON body.")
    with upstream_fields(place):
        request = restore_masked(request, earlier, masked=lambda _: HIDDEN) if earlier else request
        validate(PLAIN_REQUEST, request)
    return request


@contextmanager
def upstream_fields(place: str) -> Iterator[None]:
    """A refusal raised inside names its place in the world, instead of in a connection."""
    try:
        yield
    except Invalid as error:
        raise Invalid(
            place + error.field.removeprefix("baseUrl").removeprefix("messageConfig"), error.problem
        ) from None


def _request(url: str, headers: dict[str, Any], timeout_ms: int) -> ConnectionConfig:
    return ConnectionConfig(url, message_config={"headers": headers, "timeoutMs": timeout_ms})
