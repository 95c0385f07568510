"""Using a chat page as a person would: logging in, typing, and reading the reply."""

import asyncio
import time
from typing import TYPE_CHECKING

from domain.agents.connections.templates import Variables
from domain.agents.conversation import Delivery
from domain.common.json_values import well_formed
from infrastructure.agents.answers import MAX_REPLY_BYTES, too_large
from infrastructure.agents.browser.bubbles import Bubble, new_texts
from infrastructure.agents.conversations import AGENT, Turn
from infrastructure.agents.failures import Failure
from infrastructure.agents.protocols.browser import (
    BrowserMessages,
    Click,
    Element,
    Fill,
    Goto,
    Pause,
    Press,
    Step,
    WaitFor,
)

if TYPE_CHECKING:
    from playwright.async_api import Locator, Page

_POLL_SECONDS = 0.05
_BUBBLES = """(elements, limit) => {
    const ids = window[Symbol.for('testigo')] ??= new WeakMap();
    return elements.filter(element => !elements.some(other => other !== element && other.contains(element)))
        .map(element => {
            if (!ids.has(element)) ids.set(element, String(Math.random()));
            return [ids.get(element), (element.innerText ?? element.textContent).trim().slice(0, limit)];
        });
}"""
_NAVIGATED = ("Execution context was destroyed", "Frame was detached")


class Chat:
    """No method has a deadline of its own. `doing` says where one stopped."""

    def __init__(self, page: "Page", messages: BrowserMessages) -> None:
        self.page = page
        self.doing = "opening the page"
        self._messages = messages

    async def open(self, turn: Turn) -> None:
        for step in self._messages.opening:
            await self._take(step, turn.variables)
        await self._take(WaitFor(self._messages.input), turn.variables)
        await self._until_quiet(None, "")

    async def say(self, turn: Turn) -> str:
        """The turn's clock is set to run from the sending to the reply's last change."""
        messages, message = self._messages, turn.variables["input"]
        await self._type(message)
        before = await self._bubbles()
        turn.started = time.perf_counter()
        await self._take(Click(messages.send) if messages.send else Press(messages.input, "Enter"), turn.variables)
        text, changed_at = await self._until_quiet(before, message)
        turn.started += time.perf_counter() - changed_at
        return text

    async def _take(self, step: Step, variables: Variables) -> None:
        match step:
            case Goto(endpoint, url):
                self.doing = f"opening {endpoint.field_name}"
                response = await self.page.goto(url(variables))
                if response and response.status >= 400:
                    raise Failure(Delivery.ERROR, f"The page at {endpoint.field_name} answered HTTP {response.status}")
            case Fill(element, value):
                await self._first("filling", element).fill(value(variables))
            case Click(element):
                await self._first("clicking", element).click()
            case Press(element, key):
                await self._first(f"pressing {key} in", element).press(key)
            case WaitFor(element):
                await self._first("waiting for", element).wait_for()
            case Pause(field_name, ms):
                self.doing = f"waiting for {field_name}"
                await asyncio.sleep(ms / 1000)

    async def _type(self, message: str) -> None:
        """The text goes in at once: typed key by key, a line break would send its first line."""
        field = self._first("filling", self._messages.input)
        if await field.evaluate("element => element.localName") == "input":
            message = " ".join(message.splitlines())
        await field.fill(message)
        held = await field.evaluate("element => element.value")
        if isinstance(held, str) and held.split() != message.split():
            problem = f"The page cut or changed the message in {self._messages.input}, so it was not sent"
            raise Failure(Delivery.ERROR, problem)

    async def _until_quiet(self, before: list[Bubble] | None, message: str) -> tuple[str, float]:
        """The reply once it has stopped changing, and when it stopped. With no `before`, any greeting, or none."""
        messages = self._messages
        last: tuple[list[str], bool] | None = None
        while True:
            now = await self._bubbles()
            texts = new_texts(before or [], now, messages.reply_in_place)
            echoed = bool(texts) and texts[0].split() == message.split()
            texts = texts[1:] if echoed else texts
            typing = await self._is_typing()
            if (texts, typing) != last:
                last, changed_at = (texts, typing), time.perf_counter()
            text = "\n".join(texts)
            if len(text.encode()) > MAX_REPLY_BYTES:
                raise too_large(AGENT)
            if typing:
                self.doing = f"waiting for the agent to stop typing: {messages.typing} is still shown"
            elif not texts and before is not None:
                only_echo = ", which showed only the message itself" if echoed else ""
                self.doing = f"waiting for a new reply at {messages.reply}{only_echo}"
            elif time.perf_counter() - changed_at >= messages.quiet_ms / 1000:
                return text, changed_at
            else:
                self.doing = f"waiting for the text at {messages.reply} to stop changing"
            await asyncio.sleep(_POLL_SECONDS)

    async def _bubbles(self) -> list[Bubble]:
        found = await self._read(self._messages.reply, _BUBBLES)
        return [Bubble(id, well_formed(text)) for id, text in found if text]

    async def _is_typing(self) -> bool:
        typing = self._messages.typing
        return bool(typing and await self._read(typing, "elements => elements.map(() => [])"))

    async def _read(self, element: Element, script: str) -> list[list[str]]:
        """A page that sends by loading a new document is read again once it has."""
        from playwright.async_api import Error

        while True:
            try:
                return list(await self._visible(element).evaluate_all(script, MAX_REPLY_BYTES + 1))
            except Error as error:
                if not any(sign in error.message for sign in _NAVIGATED):
                    self.doing = f"reading {element}"
                    raise
            await asyncio.sleep(_POLL_SECONDS)

    def _first(self, doing: str, element: Element) -> "Locator":
        self.doing = f"{doing} {element}"
        return self._visible(element).first

    def _visible(self, element: Element) -> "Locator":
        within = self.page.locator(element.frame).first.content_frame if element.frame else self.page
        return within.locator(element.selector).locator("visible=true")
