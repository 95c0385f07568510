"""A picture of a page that shows no secret."""

import asyncio
from io import BytesIO
from typing import TYPE_CHECKING

from domain.agents.connections.scrubbing import Scrubber

if TYPE_CHECKING:
    from playwright.async_api import Page

MAX_BYTES = 1_000_000

_TRIES = 3
_COVERED = "[data-testigo-covered], input[type=password]"
_READ = """elements => elements.flatMap(element => [
    element.parentElement ? '' : element.textContent, element.shadowRoot?.textContent,
    element.value, element.placeholder
]).filter(text => text && typeof text === 'string').join('\\n')"""
_COVER = """(elements, [shown, secrets]) => {
    const count = (node, secret) => node.textContent.split(secret).length - 1;
    const holds = (node, secret) => node && count(node, secret) >
        [...node.children].reduce((sum, child) => sum + count(child, secret), 0);
    const found = elements.filter(element => !element.hasAttribute('data-testigo-covered') && (
        secrets.includes(element.value) || shown.some(secret =>
            holds(element, secret) || holds(element.shadowRoot, secret) ||
            [element.value, element.placeholder].some(text => typeof text === 'string' && text.includes(secret)))));
    for (const element of found) {
        element.setAttribute('data-testigo-covered', '');
        element.style.setProperty('opacity', '0', 'important');  // Text can overflow the box that is painted over.
    }
    return found.length;
}"""


async def covered_screenshot(page: "Page", secrets: frozenset[str]) -> bytes | None:
    """None if the page goes on drawing secrets faster than they are covered."""
    scrubber = Scrubber(secrets)
    await _cover(page, scrubber)
    for _ in range(_TRIES):
        frames = page.frames
        picture = await page.screenshot(mask=[frame.locator(_COVERED) for frame in frames], mask_color="#444")
        if not await _cover(page, scrubber) and frames == page.frames:
            return picture if len(picture) <= MAX_BYTES else await asyncio.to_thread(_halved, picture)
    return None


async def _cover(page: "Page", scrubber: Scrubber) -> int:
    """Marks the innermost elements that show a secret, and says how many were not marked yet."""
    marked = 0
    for frame in page.frames:
        if not frame.url:  # A lazy frame has no document, and reading it would wait for one.
            continue
        everything = frame.locator("*")
        text = await everything.evaluate_all(_READ)
        shown = {text[start:end] for start, end in scrubber.spans(text)}
        marked += await everything.evaluate_all(_COVER, [list(shown), list(filter(None, scrubber.secrets))])
    return marked


def _halved(picture: bytes) -> bytes:
    """At half the viewport's size, even noise fits the limit."""
    from PIL import Image

    smaller = BytesIO()
    Image.open(BytesIO(picture)).convert("RGB").reduce(2).save(smaller, "PNG")
    return smaller.getvalue()
