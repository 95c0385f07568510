"""What a request's method, path and headers mean to the billing provider."""

from domain.sandboxes.calls import Request

ACCOUNT_HEADERS = ("stripe-account", "stripe-context")
"""Each of these asks for the call to be made on another account."""
VERSION_HEADER = "stripe-version"

_READ_ONLY_POSTS = ("/v1/invoices/create_preview", "/v1/tax/calculations")


def is_write(request: Request) -> bool:
    if request.method == "POST":
        return request.path not in _READ_ONLY_POSTS
    return request.method not in ("GET", "HEAD", "OPTIONS")


def other_account(request: Request) -> str | None:
    """The account that the call was meant for, if that is not the key's own."""
    return next((request.headers[name] for name in ACCOUNT_HEADERS if name in request.headers), None)
