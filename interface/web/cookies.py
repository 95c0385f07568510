"""The session cookie, and the protection against cross-site request forgery."""

import hmac
from urllib.parse import urlsplit

from flask import Response, request

from application.common.services import Services
from domain.common.errors import Forbidden

SESSION_COOKIE = "testigo_session"
_SAFE = ("GET", "HEAD", "OPTIONS")


def set_cookie(services: Services, response: Response, name: str, value: str, max_age: int | None = None) -> None:
    secure = request.is_secure or services.public_url.startswith("https:")
    response.set_cookie(name, value, max_age=max_age, httponly=True, samesite="Lax", secure=secure)


def csrf_token(session_token: str) -> str:
    """Only someone who can read the session's pages knows it, and it does not give the session away."""
    return hmac.new(session_token.encode(), b"csrf", "sha256").hexdigest()


def require_csrf_token(session_token: str, sent: str) -> None:
    if request.method not in _SAFE and not hmac.compare_digest(sent.encode(), csrf_token(session_token).encode()):
        raise Forbidden("The request lacks this session's CSRF token. Load the page again, or send X-CSRF-Token.")


def require_own_origin(services: Services) -> None:
    """Protects the forms that are sent before signing in. A browser always says where a POST comes from."""
    origin = request.headers.get("Origin")
    own = (request.host, urlsplit(services.public_url).netloc)
    if request.method not in _SAFE and origin is not None and origin.partition("://")[2] not in own:
        raise Forbidden("The request came from another site. Behind a proxy, set TESTIGO_PUBLIC_URL.")
