"""One conversation in a page of its own."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from domain.agents.connections.auth import with_header
from domain.agents.connections.requests import Request, basic
from domain.agents.connections.scrubbing import LONG
from domain.agents.conversation import Delivery
from infrastructure.agents.browser.chat import Chat
from infrastructure.agents.browser.chromium import Chromium
from infrastructure.agents.browser.screenshots import covered_screenshot
from infrastructure.agents.client import HttpClient
from infrastructure.agents.conversations import Turn
from infrastructure.agents.credentials import Credentials
from infrastructure.agents.failures import Failure
from infrastructure.agents.guard import GuardedRoute
from infrastructure.agents.protocols.browser import BrowserMessages

if TYPE_CHECKING:
    from playwright.async_api import Page

_SCREENSHOT_SECONDS = 10
_SPARE_MS = 5000
_CAUSE = re.compile(
    r"net::ERR_\w+|parsing (?:css )?selector|not a valid (?:selector|XPath)|Unknown (?:key|engine)"
    r"|Element is not an <input>|Download is starting|crashed|has been closed"
)
"""All that is quoted of Playwright's errors, which also hold URLs and typed values."""


class BrowserChannel:
    def __init__(
        self,
        messages: BrowserMessages,
        chromium: Chromium,
        allow_private: bool,
        caller: HttpClient,
        credentials: Credentials,
    ) -> None:
        self._messages = messages
        self._chromium = chromium
        self._route = GuardedRoute(allow_private)
        self._caller = caller
        self._credentials = credentials
        self._stack = AsyncExitStack()
        self._chat: Chat | None = None
        self._last_turn_answered = True

    @property
    def timeout_ms(self) -> int:
        """A last resort. Opening the page and the turn each have their own deadline, which can name the step."""
        return 2 * self._messages.timeout_ms + _SPARE_MS

    async def exchange(self, turn: Turn) -> str:
        if not self._last_turn_answered:
            raise Failure(Delivery.ERROR, "Nothing was sent: a late reply to the failed turn would pass for this one's")
        self._last_turn_answered = False
        await self._chromium.started()
        async with self._in_time():
            chat = self._chat or await self._open(turn)
        async with self._in_time():
            await self._learn_cookies(chat)
            await self._caller.announce_secrets()
            text = await chat.say(turn)
        await self._learn_cookies(chat)
        self._last_turn_answered = True
        return text

    async def screenshot(self) -> bytes | None:
        if self._chat:
            with suppress(Exception):  # A page that has crashed or hangs gives no picture.
                async with asyncio.timeout(_SCREENSHOT_SECONDS):
                    await self._learn_cookies(self._chat)
                    return await covered_screenshot(self._chat.page, self._caller.secrets)
        return None

    async def close(self) -> None:
        await self._stack.aclose()

    async def _open(self, turn: Turn) -> Chat:
        endpoint = self._messages.endpoint

        async def sign(request: Request) -> Request:
            if endpoint.login:
                request = with_header(request, "Authorization", basic(endpoint.login(turn.variables)))
            request = await self._credentials.sign(request, turn.variables)
            await self._caller.announce_secrets()
            return request

        # Signed once here, where a missing token or variable can be reported as what it is.
        unsigned = Request("GET", endpoint.origin, {}, None)
        has_credentials = await sign(unsigned) != unsigned
        page = await self._stack.enter_async_context(self._chromium.new_page(self._route.connect))
        self._chat = Chat(page, self._messages)
        if has_credentials:
            await _sign_requests(page, endpoint.origin, sign)
        cookies = self._caller.cookies_for(endpoint.origin + endpoint.target(turn.variables)).items()
        await page.context.add_cookies([{"name": k, "value": v, "url": endpoint.origin} for k, v in cookies])
        await self._chat.open(turn)
        return self._chat

    async def _learn_cookies(self, chat: Chat) -> None:
        cookies = await chat.page.context.cookies()
        self._caller.learn(cookie["value"] for cookie in cookies if len(cookie["value"]) >= LONG)

    @asynccontextmanager
    async def _in_time(self) -> AsyncIterator[None]:
        from playwright.async_api import Error

        timeout_ms = self._messages.timeout_ms
        try:
            async with asyncio.timeout(timeout_ms / 1000):
                yield
        except TimeoutError:
            raise self._failure(Delivery.TIMEOUT, f"gave up after {timeout_ms:,} ms") from None
        except Error as error:
            cause = _CAUSE.search(error.message)
            raise self._failure(Delivery.ERROR, f"failed ({cause[0]})" if cause else "failed") from None

    def _failure(self, delivery: Delivery, how: str) -> Failure:
        doing = self._chat.doing if self._chat else "opening the page"
        return Failure(delivery, f"The browser {how} while {doing}", self._route.last_problem)


async def _sign_requests(page: "Page", origin: str, sign: Callable[[Request], Awaitable[Request]]) -> None:
    """Applies `authConfig` to the page's requests to this origin, and to no others.

    Playwright's routes would carry a header along redirects. Chromium's own interception asks at every hop.
    """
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
