"""A chat page on a loopback port, and a Chromium that can reach nothing else."""

import json
import os
import secrets
import socket
from contextlib import ExitStack
from importlib.util import find_spec
from unittest.mock import patch
from urllib.parse import parse_qs

import pytest

from domain.agents.connections.addresses import is_local
from infrastructure.agents.browser.chromium import find_chromium
from infrastructure.agents.guard import GuardedRoute
from tests.support.stub_agent import Raw, StubAgent

GREETING = "Hello! How can I help?"

_STYLE = """<!doctype html><meta charset="utf-8"><title>Support</title><style>
body { font: 18px sans-serif; max-width: 640px; margin: 40px auto }
.bot, .user { white-space: pre-wrap; padding: 10px; margin: 8px 0; border-radius: 8px; background: #eee }
.user { background: #cfe3ff; margin-left: 120px }</style>"""
_LOGIN = """<h1>Sign in</h1><form method="post" action="/login">
<input id="user" name="user"> <input id="password" name="password" type="password"> <button id="enter">Sign in</button>
</form>"""
_CHAT = f"""<h1>Support</h1><div id="log"><div class="bot">{GREETING}</div></div><p id="typing" hidden>Typing…</p>
<textarea id="message" cols="50"></textarea> <button id="send">Send</button><script>
const add = (className, textContent) => log.appendChild(
  Object.assign(document.createElement('div'), {{className, textContent}}));
send.onclick = async () => {{
  const body = JSON.stringify({{message: message.value}});
  add('user', message.value);
  message.value = '';
  typing.hidden = false;
  const answer = await fetch('/say', {{method: 'POST', body}});
  for (const text of await answer.json()) add('bot', text);
  typing.hidden = true;
}};
message.onkeydown = event => {{ if (event.key === 'Enter') {{ event.preventDefault(); send.click(); }} }};
</script>"""


def require_chromium():
    if not (find_spec("playwright") and find_chromium(os.environ.get("TESTIGO_CHROMIUM"))):
        reason = "Browser tests need Playwright (the browser extra) and Chromium, on PATH or in TESTIGO_CHROMIUM."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def html(body, **headers):
    return Raw(200, _STYLE + body, {"Content-Type": "text/html", **headers})


class ChatPage:
    """`reply(message)` returns a str, or a list with one for each bubble. It may block on `page.closing.wait()`.

    `login` is a user and a password. `extra` is more HTML for the chat, and `routes` has handlers for more paths.
    While it is open, this process's browsers can reach only loopback: other hosts are refused and put in `outside`.
    """

    def __init__(self, reply=lambda message: f"You said: {message}", login=None, *, extra="", routes=None):
        require_chromium()
        self._reply, self._login, self._extra, self._routes = reply, login, extra, routes or {}
        self._cookie = f"session={secrets.token_hex(12)}"
        self._server = StubAgent(self._answer)
        self._stack = ExitStack()
        self.url, self.requests, self.closing = self._server.url, self._server.requests, self._server.closing
        self.messages, self.outside = [], []
        self.message_config = {
            "inputSelector": "#message",
            "replySelector": ".bot",
            "typingSelector": "#typing",
            "quietMs": 100,
            "timeoutMs": 20_000,
        }
        if login:
            self.message_config["loginSteps"] = [
                {"action": "fill", "selector": "#user", "value": login[0]},
                {"action": "fill", "selector": "#password", "value": login[1]},
                {"action": "click", "selector": "#enter"},
            ]

    def __enter__(self):
        connect = GuardedRoute.connect

        async def only_loopback(route, host, port) -> socket.socket:
            if not is_local(f"//{host}"):
                self.outside.append(host)
                raise ConnectionError
            return await connect(route, host, port)

        self._stack.enter_context(patch.object(GuardedRoute, "connect", only_loopback))
        self._stack.enter_context(self._server)
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _answer(self, request):
        path = request.path.partition("?")[0]
        if path in self._routes:
            return self._routes[path](request)
        if path == "/login" and request.method == "POST":
            form = parse_qs(request.body.decode())
            if (*form.get("user", ()), *form.get("password", ())) == tuple(self._login):
                return Raw(303, headers={"Location": "/", "Set-Cookie": self._cookie})
        if self._login and self._cookie not in (request.headers["Cookie"] or ""):
            return html(_LOGIN)
        if path != "/say":
            return html(_CHAT + self._extra)
        self.messages.append(request.json["message"])
        reply = self._reply(request.json["message"])
        return Raw(200, json.dumps([reply] if isinstance(reply, str) else reply))
