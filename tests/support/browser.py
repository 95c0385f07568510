"""Real Chromium, as a person's browser."""

import os

import pytest

from infrastructure.agents.browser.chromium import find_chromium
from interface.web.cookies import SESSION_COOKIE
from tests.support.chat_page import require_chromium

_QUIET = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="module")
def chromium():
    """For one module at a time, since Playwright holds the thread's event loop while it is open."""
    require_chromium()
    from playwright.sync_api import sync_playwright

    path = find_chromium(os.environ.get("TESTIGO_CHROMIUM"))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture
def tab(chromium):
    """Opens a tab, signed in as the person given. A script's error, or anything that the CSP stops, fails the test."""
    contexts, faults = [], []

    def open_tab(person=None, **options):
        contexts.append(context := chromium.new_context(**{"viewport": {"width": 1280, "height": 860}} | options))
        if person:
            context.add_cookies([{"name": SESSION_COOKIE, "value": person.key, "url": person.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults
