import socket

import pytest

from domain.common.errors import Invalid
from infrastructure.agents import guard
from infrastructure.agents.network import NetworkAgents
from tests.infrastructure.agents.talking import ask, ok, talk, target
from tests.support.stub_agent import Raw, StubAgent


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """`inside.test` resolves to loopback, and no other name resolves."""
    resolve = socket.getaddrinfo

    def getaddrinfo(host, *args, **kwargs):
        if host != "inside.test":
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return resolve("127.0.0.1", *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)


@pytest.fixture
def shut(monkeypatch):
    """A second loopback server, which stands for an address that is shut."""
    monkeypatch.setattr(guard, "why_blocked", lambda host, _: "shut" if host == "127.0.0.2" else None)
    with StubAgent(host="127.0.0.2") as server:
        yield server


@pytest.mark.parametrize("host", ["127.0.0.1", "inside.test", "[::ffff:127.0.0.1]"])
def test_a_private_agent_is_not_called_unless_allowed(host):
    with StubAgent() as agent:
        [reply] = talk(target(f"http://{host}:{agent.port}", {"retries": 2}, allow_private=False))
    assert (reply.delivery, reply.retry_count, agent.requests) == ("error", 0, [])
    assert "loopback" in reply.problem


def test_the_guard_holds_for_redirects_token_urls_and_openings(shut):
    oauth = {"type": "oauth2", "tokenUrl": shut.url, "clientId": "a", "clientSecret": "b"}
    tries = [
        ask(lambda _: Raw(307, "", {"Location": shut.url})),
        ask(ok, auth_config=oauth),
        ask(ok, pre_chat_config={"url": shut.url}),
    ]
    assert all(reply.problem.endswith("it is shut") for reply, _ in tries)
    assert shut.requests == []


def test_a_proxy_in_the_environment_is_not_used(monkeypatch):
    with StubAgent() as proxy:
        for name in ("http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        reply, _ = ask(ok)
    assert (reply.text, proxy.requests) == ("ok", [])


@pytest.mark.parametrize("host", ["127.1", "inside.test"])
def test_checking_names_the_field_with_a_shut_address(host):
    fields = {"post_chat_config": {"url": f"http://{host}"}}
    NetworkAgents().check_addresses(target("https://nowhere.test", **fields))
    with pytest.raises(Invalid, match=r"postChatConfig\.url: .* loopback"):
        NetworkAgents().check_addresses(target("https://nowhere.test", allow_private=False, **fields))


def test_a_name_that_does_not_resolve_is_said_so():
    [reply] = talk(target("http://nowhere.test/?token=SECRET-query"))
    assert reply.problem == "The agent could not be reached at nowhere.test:80: the name does not resolve"
