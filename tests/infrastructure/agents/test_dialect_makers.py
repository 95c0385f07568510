"""Presets against agents that are built on their makers' packages."""

import os
import subprocess
from pathlib import Path

import pytest

from domain.agents.conversation import Delivery, ReportedCall
from tests.infrastructure.agents.talking import talk, target
from tests.support.agent_packages import NO_TELEMETRY, agents_python

AGENTS = Path(__file__).parents[2] / "agent_packages" / "dialect_agents.py"


@pytest.fixture(scope="module")
def url():
    with subprocess.Popen([agents_python(), AGENTS], stdout=subprocess.PIPE, env=os.environ | NO_TELEMETRY) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}"
        finally:
            server.kill()


def replies(url, preset, turns, **settings):
    return talk(target(f"{url}/{preset}", {"preset": preset, **settings}), turns)


@pytest.mark.parametrize("stream", ["none", "sse"])
@pytest.mark.parametrize("headers", [{}, {"A2A-Version": "0.3"}], ids=["1.0", "0.3"])
def test_an_agent_on_the_a2a_sdk(url, stream, headers):
    talked = replies(url, "a2a", ["Cancel it.", "7", "What did I say?"], stream=stream, headers=headers)
    assert [(each.problem, each.text, each.calls) for each in talked] == [
        (None, "You have two orders.\n\nWhich one?", None),
        (None, "Order 7 is canceled.", None),
        (None, "Cancel it. 7", None),
    ]
    for message in ("Fail.", "Crash.", "Stall."):
        [reply] = replies(url, "a2a", [message], stream=stream, headers=headers, timeoutMs=1000)
        assert reply.delivery in (Delivery.ERROR, Delivery.TIMEOUT), message


@pytest.mark.parametrize("preset", ["ag-ui", "vercel-ai"])
def test_an_agent_behind_a_chat_protocol_gets_its_calls_back(url, preset):
    first, second, crashed = replies(url, preset, ["Where is order 7?", "What do you know?", "Crash."], showsCalls=True)
    assert (first.text, first.calls) == ("It has shipped.", (ReportedCall("track", {"order": 7}, "shipped"),))
    assert (second.text, second.calls) == ("user-prompt tool-call tool-return text user-prompt", ())
    assert (crashed.delivery, crashed.text) == (Delivery.ERROR, "")


@pytest.mark.parametrize("stream", ["none", "ndjson"])
def test_a_server_on_ollamas_types(url, stream):
    reply = replies(url, "ollama", ["a", "b"], model="m", system="Be brief.", stream=stream)[1]
    assert (reply.text, reply.calls) == ("One moment.", (ReportedCall("track", {"order": 7}),))
    assert (reply.usage.input_tokens, reply.usage.output_tokens) == (4, 4)
