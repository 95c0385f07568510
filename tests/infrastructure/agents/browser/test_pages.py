import asyncio
import sys
from contextlib import asynccontextmanager
from io import BytesIO

import pytest
from PIL import Image

from application.ports.agents import Target
from domain.agents.connections.addresses import why_blocked
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.settings import validate
from domain.agents.conversation import Delivery, Session
from domain.common.errors import Invalid
from infrastructure.agents import guard
from infrastructure.agents.browser.chromium import Chromium
from infrastructure.agents.network import NetworkAgents
from infrastructure.agents.protocols import spec_of
from infrastructure.settings import Settings
from tests.support.chat_page import ChatPage, html
from tests.support.stub_agent import Raw, StubAgent

LOGIN = ("ana@shop.example", "open-sesame-42")
SELECTORS = {"inputSelector": "#message", "replySelector": ".bot"}


def target(url, message, allow_private=True, **fields):
    config = ConnectionConfig(url, message_config=message, **fields)
    validate(spec_of(Protocol.BROWSER), config)
    return Target(Protocol.BROWSER, config, allow_private)


def on(page, settings=None, path="", **fields):
    return target(page.url + path, page.message_config | (settings or {}), **fields)


@asynccontextmanager
async def conversation_with(to, chromium=None):
    agents = NetworkAgents(chromium or Settings.from_environment().chromium)
    async with agents.connect(to) as agent, agent.converse(Session("session", "attempt")) as conversation:
        yield conversation


def talk(to, *messages, chromium=None):
    async def run():
        async with conversation_with(to, chromium) as conversation:
            return [await conversation.say(message) for message in messages]

    return asyncio.run(run())


def texts(replies):
    return [reply.problem or reply.text for reply in replies]


def test_attempts_take_turns_and_each_logs_in_afresh_between_its_pre_and_post_chat_requests():
    routes = {
        "/before": lambda request: Raw(200, {"who": LOGIN[0]}, {"Set-Cookie": "visit=from-pre-chat"}),
        "/after": lambda request: "ok",
    }

    async def hold(agent, *messages):
        async with agent.converse(Session("session", "attempt")) as conversation:
            return texts([await conversation.say(message) for message in messages])

    async def run(to):
        async with NetworkAgents(Settings.from_environment().chromium).connect(to) as agent:
            return await asyncio.gather(hold(agent, "one\ntwo", "again", "again"), hold(agent, "<b>ñ</b>"))

    with ChatPage(lambda message: ["Well,", f"{message}!"], LOGIN, routes=routes) as page:
        page.message_config["loginSteps"][0]["value"] = "{{who}}"
        before = {"url": "/before", "extract": {"who": "who"}}
        said = asyncio.run(run(on(page, pre_chat_config=before, post_chat_config={"url": "/after"})))
    assert said == [["Well,\none\ntwo!", "Well,\nagain!", "Well,\nagain!"], ["Well,\n<b>ñ</b>!"]]
    around = [request for request in page.requests if request.path in ("/before", "/login", "/after")]
    assert [request.path for request in around] == ["/before", "/login", "/after"] * 2
    assert around[4].headers["Cookie"] == "visit=from-pre-chat"
    assert set(page.outside) == set()


def test_a_streamed_reply_in_a_frame_is_whole_and_holds_neither_greeting_nor_message():
    widget = """<input id="message" maxlength="20"><button>Go</button><script>
    const add = text => document.body.appendChild(Object.assign(document.createElement('p'), {textContent: text}));
    setTimeout(() => add('Welcome'), 100);
    document.querySelector('button').onclick = () => {
      add(message.value);
      const bubble = add('');
      [...'abcdefgh'].forEach((letter, n) => setTimeout(() => bubble.textContent += letter, 100 * n));
    };</script>"""
    outer = """<script>if (location.hash === '#/chat') document.write('<iframe src="/widget"></iframe>')</script>"""
    settings = {"frameSelector": "iframe", "replySelector": "p", "sendSelector": "button", "quietMs": 500}
    with ChatPage(routes={"/": lambda _: html(outer), "/widget": lambda _: html(widget)}) as page:
        whole, cut = talk(on(page, settings, "/#/chat"), "one\ntwo", "more than the field can hold")
    assert texts([whole]) == ["abcdefgh"]
    assert "cut or changed the message in inputSelector '#message'" in cut.problem


def test_still_typing_is_a_timeout_and_the_screenshot_covers_secrets(tmp_path):
    extra = f"""<style>.secret {{ color: #f00; font: bold 30px sans-serif }}</style>
    <p>Signed in as <span class="secret"><b>ana@</b>shop.example</span></p>
    <input class="secret" value="{LOGIN[1]}"> <input class="secret" type="password" value="unknown">
    <iframe srcdoc="<h1 style='color: #f00'>{LOGIN[1]}</h1>"></iframe><h1 style="color: #00f">Not a secret</h1>
    <div id="host"></div><script>
    host.attachShadow({{mode: 'open'}}).innerHTML = '<h1 style="color: #f00">{LOGIN[1]}</h1>';
    send.addEventListener('click', () => add('bot', 'Let me see'))</script>"""
    noise = """<canvas id="noise" width="1280" height="800" style="position: fixed; inset: 0"></canvas><script>
    const image = new ImageData(1280, 800);
    image.data.forEach((_, n) => image.data[n] = n % 4 === 3 ? 255 : Math.random() * 256);
    noise.getContext('2d').putImageData(image, 0, 0)</script>"""

    async def run(to, *messages):
        async with conversation_with(to) as conversation:
            return [await conversation.say(message) for message in messages], await conversation.screenshot()

    routes = {"/noise": lambda _: Raw(500, noise, {"Content-Type": "text/html"})}
    with ChatPage(lambda _: page.closing.wait(), LOGIN, extra=extra, routes=routes) as page:
        (typing, after), picture = asyncio.run(run(on(page, {"timeoutMs": 5000}), "Hi", "Hello?"))
        (broken,), large = asyncio.run(run(on(page, path="/noise"), "Hi"))
    assert typing.delivery is Delivery.TIMEOUT and "typingSelector '#typing' is still shown" in typing.problem
    assert after.delivery is Delivery.ERROR and page.messages == ["Hi"]
    (tmp_path / "failure.png").write_bytes(picture)
    colours = {colour for _, colour in Image.open(BytesIO(picture)).convert("RGB").getcolors(1 << 24)}
    assert (0, 0, 255) in colours and (255, 0, 0) not in colours
    assert broken.problem == "The page at baseUrl answered HTTP 500."
    assert 100_000 < len(large) < 1_000_000


def test_a_failed_step_is_named_without_what_it_typed():
    with ChatPage(login=LOGIN) as page:
        page.message_config["loginSteps"][1]["selector"] = "h1"
        (reply,) = talk(on(page), "Hi")
    assert reply.delivery is Delivery.ERROR
    assert "while filling loginSteps[1].selector 'h1'" in reply.problem and "sesame" not in reply.problem


@pytest.mark.parametrize(
    ("auth", "signed"),
    [
        ({"type": "bearer", "token": "the-token"}, lambda r: r.headers["Authorization"] == "Bearer the-token"),
        ({"type": "apiKey", "name": "k", "value": "the-token", "in": "query"}, lambda r: "k=the-token" in r.path),
    ],
)
def test_credentials_go_only_to_the_origin_of_the_base_url(auth, signed):
    with StubAgent() as other:
        extra = f'<img src="{other.url}/direct"><img src="/away">'
        routes = {"/away": lambda _: Raw(302, headers={"Location": f"{other.url}/redirected"})}
        with ChatPage(login=LOGIN, extra=extra, routes=routes) as page:
            assert texts(talk(on(page, auth_config=auth), "Hi")) == ["You said: Hi"]
    assert {signed(request) for request in page.requests if "favicon" not in request.path} == {True}
    assert {request.path for request in other.requests} == {"/direct", "/redirected"}
    assert not any("the-token" in str(request.headers) for request in other.requests)


def test_the_guard_covers_all_that_a_page_loads(monkeypatch):
    def only_the_first_loopback(host, allow_private):
        return why_blocked(host, host == "127.0.0.1")

    monkeypatch.setattr(guard, "why_blocked", only_the_first_loopback)
    script = """<script>
    const ended = (thing, ...names) => new Promise(done => names.forEach(name => thing.addEventListener(name, done)));
    const tag = (name, src) => ended(document.body.appendChild(
      Object.assign(document.createElement(name), {src})), 'load', 'error');
    const reach = url => [
      tag('img', `${url}/image`), tag('iframe', `${url}/frame`), fetch(`${url}/fetch`), fetch(`/away?${url}/redirect`),
      ended(new WebSocket(`${url.replace('http', 'ws')}/socket`), 'close'),
      ended(new Worker(URL.createObjectURL(new Blob([`fetch('${url}/worker').catch(() => 0).then(postMessage)`]))),
        'message')];
    send.onclick = async () => {
      await Promise.allSettled(message.value.split(' ').flatMap(reach));
      add('bot', typeof RTCPeerConnection);
    };</script>"""
    routes = {"/away": lambda request: Raw(302, headers={"Location": request.path.partition("?")[2]})}
    with StubAgent() as open_, StubAgent(host="127.0.0.2") as shut, ChatPage(extra=script, routes=routes) as page:
        assert texts(talk(on(page), f"{open_.url} {shut.url}")) == ["undefined"]
        (refused,) = talk(on(page, {"loginSteps": [{"action": "goto", "url": f"/away?{shut.url}"}]}), "Hi")
        with pytest.raises(Invalid, match=r"loginSteps\[0\].url"):
            NetworkAgents().check_addresses(on(page, {"loginSteps": [{"action": "goto", "url": shut.url}]}))
    assert {r.path for r in open_.requests} == {"/image", "/frame", "/fetch", "/redirect", "/socket", "/worker"}
    assert shut.requests == [] and page.outside == []
    assert refused.delivery is Delivery.ERROR and "it is a loopback address" in refused.problem


def test_a_canceled_run_closes_its_browser(monkeypatch):
    browsers, start = [], Chromium._start

    async def noting(chromium):
        browsers.append(await start(chromium))
        return browsers[-1]

    async def hold(to):
        async with conversation_with(to) as conversation:
            await conversation.say("Hi")

    async def run(page):
        loop, asked = asyncio.get_running_loop(), asyncio.Event()
        waiting.append(lambda: loop.call_soon_threadsafe(asked.set))
        task = asyncio.create_task(hold(on(page)))
        await asyncio.wait_for(asked.wait(), 30)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        assert [browser.is_connected() for browser in browsers] == [False]

    monkeypatch.setattr(Chromium, "_start", noting)
    waiting = []
    with ChatPage(lambda _: (waiting[0](), page.closing.wait()) and "late") as page:
        asyncio.run(run(page))


def test_what_is_missing_is_named_with_how_to_install_it(monkeypatch, tmp_path):
    with StubAgent() as agent:
        to = target(agent.url, SELECTORS)
        (no_chromium,) = talk(to, "Hi", chromium=str(tmp_path / "absent"))
        monkeypatch.setitem(sys.modules, "playwright.async_api", None)
        (no_extra,) = talk(to, "Hi")
    assert no_chromium.delivery is no_extra.delivery is Delivery.ERROR
    assert "apt-get install chromium" in no_chromium.problem
    assert "pipx install '.[browser]'" in no_extra.problem
