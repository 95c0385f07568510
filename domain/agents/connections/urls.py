"""A URL whose path and query are templates, and whose host is fixed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from domain.agents.connections.templates import Text, compile_text
from domain.common.errors import Invalid

MAX_LENGTH = 8192
HTTP_SCHEMES = ("http", "https")

_HOST = re.compile(r"[a-z0-9_.-]+|[0-9a-f:.]+")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_HANDSHAKE_SCHEMES = {"ws": "http", "wss": "https"}


@dataclass(frozen=True)
class Endpoint:
    field_name: str
    host: str
    port: int
    origin: str
    """For a ws:// or wss:// URL, this is the origin of its HTTP handshake."""
    target: Text = field(repr=False)
    """The path and query, percent-encoded."""
    login: Text | None = field(repr=False)
    """`user:password`, if the URL has them."""
    fragment: str = field(repr=False)


def read_url(name: str, url: Any, base: Endpoint | None = None, schemes: Sequence[str] = HTTP_SCHEMES) -> Endpoint:
    """With an HTTP `base`, a URL that starts with a slash is a path on its host."""
    if not isinstance(url, str) or not url.strip():
        raise Invalid(name, "must be a URL.")
    if len(url) > MAX_LENGTH:
        raise Invalid(name, f"can have at most {MAX_LENGTH:,} characters.")
    url = url.strip()
    if not url.isprintable():
        raise Invalid(name, "cannot hold line breaks or other control characters.")
    if "{{" in re.split(r"[/?#]", url.split("://", 1)[-1])[0].rpartition("@")[2]:
        raise Invalid(name, "can have placeholders in its path and query, but not in its host or port.")
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise Invalid(
            name, "has no valid host and port. Any / ? # [ ] in a password must be percent-encoded."
        ) from None
    query = f"?{parts.query}" if parts.query else ""
    target = compile_text((parts.path or "/") + query, _encode_value, _encode_literal)
    if base and base.origin.partition(":")[0] in schemes and url.startswith("/") and not parts.netloc:
        return replace(base, field_name=name, target=target, fragment=parts.fragment)
    if parts.scheme not in schemes:
        raise Invalid(name, f"must start with {' or '.join(f'{each}://' for each in schemes[:2])}.")
    scheme = _HANDSHAKE_SCHEMES.get(parts.scheme, parts.scheme)
    port = _DEFAULT_PORTS.get(scheme) if port is None else port
    if not _HOST.fullmatch(host) or not port:
        raise Invalid(name, "has no valid host and port.")
    authority = f"[{host}]" if ":" in host else host
    if port != _DEFAULT_PORTS.get(scheme):
        authority += f":{port}"
    has_login = parts.username or parts.password
    login = compile_text(f"{parts.username}:{parts.password or ''}", literal=unquote) if has_login else None
    return Endpoint(name, host, port, f"{scheme}://{authority}", target, login, parts.fragment)


def _encode_value(text: str) -> str:
    return text.replace(".", "%2E") if text in (".", "..") else quote(text, safe="")


def _encode_literal(text: str) -> str:
    return quote(text, safe="%/?:@!$&'()*+,;=[]")
