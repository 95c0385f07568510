"""A function's process that dies is started again, for the conversations that had not begun."""

import asyncio
import sys

from application.ports.client_agents import ClientTurn
from application.runs.ci.programs import Function
from interface.client.programs.running import running

CODE = """
import os, time
if os.path.exists("broken"):
    raise RuntimeError("The lock is held with " + os.environ["SHOP_API_KEY"])
if os.path.exists("imports"):
    time.sleep(0.2)
with open("imports", "a") as imports:
    imports.write("x")

def answer(message):
    return os._exit(9) if message == "die" else "ok"
"""


def test_only_the_conversations_that_the_process_knew_are_lost(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_API_KEY", "not-for-the-log")
    (tmp_path / "agent.py").write_text(CODE)

    async def talk(agent):
        def say(conversation, message="Hi", timeout_s=30):
            return asyncio.wait_for(agent.answer(ClientTurn(conversation, {"message": message}, 1)), timeout_s)

        assert (await say("begun")).text == '"ok"'
        assert "exit status 9" in (await say("fatal", "die")).problem

        hasty, *later = await asyncio.gather(say("hasty", timeout_s=0.05), say("a"), say("b"), return_exceptions=True)
        assert isinstance(hasty, TimeoutError)
        assert [each.text for each in later] == ['"ok"', '"ok"']
        assert None not in [each.latency_ms for each in later]  # Or the import would count as the agent's latency.
        assert (tmp_path / "imports").read_text() == "xx"
        assert "exit status 9" in (await say("begun")).problem

        (tmp_path / "broken").touch()
        await say("a", "die")
        for conversation in "cd":
            failed = await say(conversation)
            assert "could not be started again" in failed.problem
            assert "RuntimeError: The lock is held" in failed.text and "not-for-the-log" not in failed.text

    with running(Function(tmp_path, "agent.py:answer", sys.executable, 30_000)) as agent:
        asyncio.run(talk(agent))
