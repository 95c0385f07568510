"""`authConfig` on a page's requests to the origin of `baseUrl`, and on no others."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from domain.agents.connections.requests import Request

if TYPE_CHECKING:
    from playwright.async_api import Page


async def sign_requests(page: "Page", origin: str, sign: Callable[[Request], Awaitable[Request]]) -> None:
    """Playwright's routes would carry a header along redirects. Chromium's own interception asks at every hop."""
    session = await page.context.new_cdp_session(page)

    async def resume(event: dict[str, Any]) -> None:
        asked, paused = event["request"], {"requestId": event["requestId"]}
        headers = {name.title(): value for name, value in asked["headers"].items()}
        request = Request(asked["method"], asked["url"], headers, None)
        try:
            if request.url.startswith(f"{origin}/"):
                request = await sign(request)
            changes: dict[str, Any] = {"headers": [{"name": k, "value": v} for k, v in request.headers.items()]}
            if request.url != asked["url"]:
                changes["url"] = request.url
            await session.send("Fetch.continueRequest", paused | changes)
        except Exception:  # A token could not be renewed, or the page has closed.
            with suppress(Exception):
                await session.send("Fetch.failRequest", paused | {"errorReason": "AccessDenied"})

    session.on("Fetch.requestPaused", resume)
    await session.send("Fetch.enable", {"patterns": [{"urlPattern": f"{origin}/*"}]})
