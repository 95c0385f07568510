import asyncio
import json
import time

import pytest

from domain.agents.connections.config import ConnectionConfig
from domain.agents.conversation import Delivery, Session
from infrastructure.agents.network import NetworkAgents
from tests.infrastructure.agents.talking import target
from tests.support.stub_agent import Raw, StubAgent

LOGIN = {"url": "/login", "extract": {"thread": "id", "grant": "access_token"}}


def probe(handler, path="/state", message=None, auth=None, **fields):
    """The reply, the probe's requests, and the conversation. Agent and probe share a host."""

    def serve(request):
        login = Raw(200, {"id": "t1", "access_token": "xyz"}, {"Set-Cookie": "sid=agent-cookie"})
        return login if request.path == "/login" else handler(request)

    async def run(url):
        request = ConnectionConfig(url + path, auth or {}, {"method": "GET"} | (message or {}))
        async with NetworkAgents().connect(target(url, **fields)) as agent, agent.converse(Session("s1", "a1")) as talk:
            return await talk.probe(request), talk

    with StubAgent(serve) as server:
        reply, conversation = asyncio.run(run(server.url))
    return reply, [request for request in server.requests if request.path != "/login"], conversation


def test_a_probe_has_the_variables_but_not_the_credentials_of_the_agent():
    reply, [request], _ = probe(
        lambda _: {"n": 1},
        "/{{session_id}}/{{thread}}/{{shop}}",
        {"method": "POST"},
        auth_config={"type": "bearer", "token": "agent-token"},
        pre_chat_config=LOGIN,
        runtime={"shop": "north"},
    )
    assert json.loads(reply.text) == {"n": 1}
    assert (request.path, request.body) == ("/s1/t1/north", b"")
    assert (request.headers["Authorization"], request.headers["Cookie"]) == (None, None)


@pytest.mark.parametrize("name", ["apiKey", "word", "nest", "nest.pin", "grant", "copy"])
def test_a_probe_cannot_send_a_secret_variable(name):
    reply, requests, _ = probe(
        lambda _: {},
        "/?q={{" + name + "}}",
        auth_config={"type": "bearer", "token": "{{word}}"},
        pre_chat_config=LOGIN,
        template_vars={"word": "abc", "nest": {"pin": 12}, "copy": "see key-12345678"},
        runtime={"apiKey": "key-12345678"},
    )
    assert (reply.delivery, requests) == (Delivery.ERROR, [])
    assert f"'{name}' is a secret" in reply.problem


def test_the_conversation_learns_the_secrets_of_a_probe():
    reply, [request], conversation = probe(
        lambda _: Raw(403, "bad probe-token", {"Set-Cookie": "c=probe-cookie"}),
        auth={"type": "bearer", "token": "probe-token"},
    )
    assert request.headers["Authorization"] == "Bearer probe-token"
    assert (reply.status_code, reply.problem) == (403, "The probe's URL answered HTTP 403: bad ***")
    assert conversation.scrub("probe-token probe-cookie") == "*** ***"


@pytest.mark.parametrize(
    ("handler", "delivery", "cause"),
    [
        (lambda _: Raw(200, "<html>"), Delivery.MALFORMED, "cannot be read"),
        (lambda _: {"a": "a" * 1_100_000}, Delivery.MALFORMED, "1 MB"),
        (lambda _: time.sleep(1) or {}, Delivery.TIMEOUT, "400 ms"),
    ],
)
def test_an_answer_that_cannot_be_used_says_why(handler, delivery, cause):
    reply = probe(handler, message={"timeoutMs": 400})[0]
    assert (reply.delivery, cause in reply.problem) == (delivery, True)


def test_the_guard_covers_probes():
    reply, requests, _ = probe(lambda _: {}, allow_private=False)
    assert ("loopback" in reply.problem, requests) == (True, [])
