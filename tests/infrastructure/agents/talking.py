import asyncio

from application.ports.agents import Target
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.settings import validate
from domain.agents.conversation import Session
from infrastructure.agents.network import NetworkAgents
from infrastructure.agents.protocols import spec_of
from tests.support.stub_agent import StubAgent


def target(url, message=None, *, allow_private=True, runtime=None, protocol=Protocol.HTTP, **fields):
    config = ConnectionConfig(url, message_config=message or {}, **fields)
    validate(spec_of(protocol), config)
    return Target(protocol, config, allow_private, runtime or {})


def talk(to, *conversations, sandbox=None, at_once=False):
    """Holds each conversation, a list of messages, and gives all the replies."""

    async def hold(agent, number, messages):
        async with agent.converse(Session(f"session-{number}", f"attempt-{number}", sandbox)) as conversation:
            return [await conversation.say(message) for message in messages]

    async def run():
        async with NetworkAgents().connect(to) as agent:
            held = [hold(agent, number, messages) for number, messages in enumerate(conversations or [["Hi"]])]
            return await asyncio.gather(*held) if at_once else [await one for one in held]

    return [reply for replies in asyncio.run(run()) for reply in replies]


def ask(handler, message=None, *, text="Hi", path="", **fields):
    """One turn with a stub agent: the reply, and the requests that the agent got."""
    with StubAgent(handler) as agent:
        return talk(target(agent.url + path, message, **fields), [text])[0], agent.requests


def ok(request):
    return "ok"
