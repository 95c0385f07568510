"""OAuth 2.1 for MCP clients."""

from starlette.routing import Route

from application.services import Services


def oauth_routes(services: Services) -> list[Route]:
    """The server sends them every path under /oauth/ and /.well-known/."""
    return []
