"""An MCP client that has registered itself. It is stored in the instance's log, and is not verified."""

import re
from collections.abc import Sequence
from typing import Self
from urllib.parse import urlsplit

from domain.common.aggregates import Aggregate, derived_id
from domain.common.errors import Invalid
from domain.common.events import ERASED, Creation, private

LOOPBACK = ("127.0.0.1", "::1", "localhost")

_MAX_URIS, _MAX_URI_LENGTH, _MAX_NAME_LENGTH = 10, 500, 80
_LOOPBACK_PORT = re.compile(r"^(http://(?:127\.0\.0\.1|\[::1]|localhost)):[0-9]+(?=/)")
_FORBIDDEN_SCHEMES = re.compile(
    r"javascript|vbscript|data|blob|about|file|filesystem|view-source|jar|intent|s?ftps?|wss?|smb|mailto|tel|sms"
)


class ClientRegistered(Creation):
    TOPIC = "oauth_client.registered"
    name: str = private(default=ERASED)
    redirect_uris: tuple[str, ...] = private(default=())


class OAuthClient(Aggregate):
    TOPIC = "oauth_client"
    name: str
    redirect_uris: tuple[str, ...]

    @classmethod
    def register(cls, name: str, redirect_uris: tuple[str, ...]) -> Self:
        return cls.begin(client_id(name, redirect_uris), ClientRegistered, name=name, redirect_uris=redirect_uris)

    def redirect_for(self, asked: str | None) -> str:
        """The URI must match a registered one, except for a loopback port, which an app picks each time (RFC 8252)."""
        if asked is None and len(self.redirect_uris) == 1 and not self.redirect_uris[0].startswith("http:"):
            return self.redirect_uris[0]
        if asked is None or _without_port(asked) not in map(_without_port, self.redirect_uris):
            raise Invalid("redirect_uri", "It must be one that the client registered.")
        _check_uri(asked, "redirect_uri")
        return asked


def client_id(name: str, redirect_uris: Sequence[str]) -> str:
    """A client has no secret, so every copy of one app can be the same client, and the log holds it once."""
    return derived_id(OAuthClient.TOPIC, repr((name, sorted(set(map(_without_port, redirect_uris))))))


def check_client(name: str, redirect_uris: Sequence[str]) -> None:
    if len(name) > _MAX_NAME_LENGTH or not name.isprintable():
        raise Invalid("client_name", f"It must be one line of at most {_MAX_NAME_LENGTH} visible characters.")
    if not 1 <= len(redirect_uris) <= _MAX_URIS:
        raise Invalid("redirect_uris", f"Give from 1 to {_MAX_URIS}.")
    for uri in redirect_uris:
        _check_uri(uri, "redirect_uris")


def destination(redirect_uri: str) -> str:
    """Where the code is sent, for the user to check. An app's scheme is shown, since its host can be any word."""
    parts = urlsplit(redirect_uri)
    return parts.netloc if parts.scheme in ("http", "https") else f"{parts.scheme}://{parts.netloc}"


def _check_uri(uri: str, field: str) -> None:
    try:
        parts = urlsplit(uri)
        host, _port = parts.hostname, parts.port
    except ValueError:
        raise Invalid(field, "It is not a URI.") from None
    if len(uri) > _MAX_URI_LENGTH or re.search(r"[^!-~]|[#\\]", uri) or "@" in parts.netloc:
        raise Invalid(field, f"A URI has at most {_MAX_URI_LENGTH} ASCII characters, and no fragment or user name.")
    allowed = {"https": bool(host), "http": host in LOOPBACK, "": False}
    if not allowed.get(parts.scheme, not _FORBIDDEN_SCHEMES.fullmatch(parts.scheme)):
        raise Invalid(field, "A URI must be https, http on a loopback address, or of an app's own scheme.")


def _without_port(uri: str) -> str:
    return _LOOPBACK_PORT.sub(r"\1", uri)
