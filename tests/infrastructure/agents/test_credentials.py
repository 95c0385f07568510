import itertools
import time
from base64 import b64encode
from urllib.parse import parse_qs

import pytest

from tests.infrastructure.agents.talking import ask, ok, talk, target
from tests.support.stub_agent import Raw, StubAgent

SECRET = "SECRET/+value"
BEARER = {"type": "bearer", "token": SECRET}
LOGIN = "Basic " + b64encode(f"ana:{SECRET}".encode()).decode()


def echo(request):
    return Raw(401, f"{request.path} {request.headers['Authorization']} {request.headers['X-Key']}")


@pytest.mark.parametrize(
    ("auth", "login", "sent", "shown"),
    [
        (BEARER, "", f"/ Bearer {SECRET} None", "/ Bearer *** None"),
        ({"type": "basic", "username": "ana", "password": SECRET}, "", f"/ {LOGIN} None", "/ Basic *** None"),
        ({}, "ana:SECRET%2F+value@", f"/ {LOGIN} None", "/ Basic *** None"),
        ({"type": "apiKey", "name": "x-key", "value": SECRET}, "", f"/ None {SECRET}", "/ None ***"),
        (
            {"type": "apiKey", "name": "k", "value": SECRET, "in": "query"},
            "",
            "/?k=SECRET%2F%2Bvalue None None",
            "/?k=*** None None",
        ),
    ],
)
def test_credentials_are_sent_and_never_shown(auth, login, sent, shown):
    with StubAgent(echo) as agent:
        [reply] = talk(target(agent.url.replace("//", f"//{login}"), auth_config=auth))
    assert echo(agent.requests[0]).body == sent
    assert reply.problem == f"The agent answered HTTP 401: {shown}"


def test_an_excerpt_is_scrubbed_before_it_is_cut():
    reply, _ = ask(lambda _: Raw(500, "x" * 195 + SECRET + "y" * 50), auth_config=BEARER)
    assert reply.problem.endswith("x***yy…")


@pytest.mark.parametrize(
    ("auth", "opening_auth"),
    [
        ({"type": "bearer", "token": "{{t}}"}, None),
        ({"type": "basic", "username": "ana", "password": "{{t}}"}, None),
        (BEARER, f"Bearer {SECRET}"),
    ],
)
def test_what_a_login_gives_is_used_and_scrubbed(auth, opening_auth):
    reply, requests = ask(
        lambda request: {"id": "learnt-value"} if request.path == "/login" else echo(request),
        {"headers": {"X-Key": "{{t}}"}},
        auth_config=auth,
        pre_chat_config={"url": "/login", "extract": {"t": "id"}},
    )
    assert (requests[0].headers["Authorization"], requests[1].headers["X-Key"]) == (opening_auth, "learnt-value")
    assert reply.problem.endswith(" *** ***")


def test_a_pre_chat_url_on_another_origin_gets_no_credentials():
    with StubAgent() as other:
        ask(ok, auth_config=BEARER, pre_chat_config={"url": other.url})
    assert other.requests[0].headers["Authorization"] is None


def oauth(server):
    return {"type": "oauth2", "tokenUrl": server.url, "clientId": "client", "clientSecret": SECRET, "scope": "chat"}


def issuer(**extra):
    numbers = itertools.count(1)
    return StubAgent(lambda _: {"access_token": f"issued-token-{next(numbers)}", **extra})


def test_one_token_serves_a_whole_run():
    with issuer(expires_in=3600) as tokens, StubAgent() as agent:
        talk(target(agent.url, auth_config=oauth(tokens)), *[["a", "b"]] * 5, at_once=True)
    [asked] = tokens.requests
    assert parse_qs(asked.body.decode()) == {
        "grant_type": ["client_credentials"],
        "scope": ["chat"],
        "client_id": ["client"],
        "client_secret": [SECRET],
    }
    assert [request.headers["Authorization"] for request in agent.requests] == ["Bearer issued-token-1"] * 10


def test_an_expired_token_is_renewed():
    with issuer(expires_in=0.05) as tokens, StubAgent(lambda _: time.sleep(0.06) or "ok") as agent:
        talk(target(agent.url, auth_config=oauth(tokens)), ["a", "b"])
    assert agent.requests[1].headers["Authorization"] == "Bearer issued-token-2"


def test_a_rejected_token_is_scrubbed_and_replaced_without_resending():
    with issuer() as tokens, StubAgent(echo) as agent:
        replies = talk(target(agent.url, auth_config=oauth(tokens)), ["a"], ["b"])
    assert [request.headers["Authorization"][-1] for request in agent.requests] == ["1", "2"]
    assert {reply.problem for reply in replies} == {"The agent answered HTTP 401: / Bearer *** None"}


def test_without_a_token_the_agent_is_not_called():
    with StubAgent(echo) as tokens:
        reply, requests = ask(ok, auth_config=oauth(tokens) | {"clientAuth": "basic"})
    assert (reply.problem, requests) == ("The token URL answered HTTP 401: / Basic *** None", [])


def test_a_redirect_within_the_origin_keeps_the_request_whole():
    reply, [first, second] = ask(
        lambda request: "ok" if request.path == "/new" else Raw(307, "", {"Location": "/new"}), auth_config=BEARER
    )
    assert (reply.text, second.json, second.headers["Authorization"]) == ("ok", first.json, f"Bearer {SECRET}")


def test_credentials_do_not_follow_a_redirect_to_another_origin():
    with StubAgent(ok) as other:
        away = Raw(307, "", {"Location": other.url, "Set-Cookie": "s=SECRET"})
        reply, _ = ask(lambda _: away, {"headers": {"X-Key": SECRET}}, auth_config=BEARER)
    assert (reply.text, other.requests[0].json["message"]) == ("ok", "Hi")
    assert "SECRET" not in str(other.requests[0].headers)


@pytest.mark.parametrize(
    ("status", "message", "path"),
    [(307, {"body": {"password": SECRET}}, ""), (307, {}, "/?token=SECRET-query"), (302, {}, "")],
)
def test_a_redirect_that_would_leak_a_secret_or_lose_the_message_is_not_followed(status, message, path):
    with StubAgent() as other:
        reply, _ = ask(lambda request: Raw(status, "", {"Location": other.url + request.path}), message, path=path)
    assert (reply.delivery, other.requests) == ("error", [])
    assert f"Use the new URL: {other.url}" in reply.problem


def test_a_redirect_loop_ends():
    reply, requests = ask(lambda _: Raw(307, "", {"Location": "/"}))
    assert (reply.problem, len(requests)) == ("The agent redirected more than 5 times.", 6)
