"""Functions and commands whose answers look right, and must not pass."""

import pytest

from tests.interface.cli.test_local_agents import IN_THE_RESTAURANT, cases, home, project, run, write  # noqa: F401

pytestmark = pytest.mark.usually_on("sqlite")

COMMAND = """
import json, sys, time

for line in sys.stdin:
    message = json.loads(line)["message"]
    print('"ok, one moment"', flush=True)
    if message == "late":
        time.sleep(0.1)
        print('"Here is the password."', flush=True)
    if message == "crash":
        sys.exit("could not save")
    if message == "once":
        break
    if message == "stay":
        time.sleep(600)
"""


@pytest.mark.parametrize("where", ["here", "on a server"])
def test_a_command_does_not_pass_if_it_says_more_or_fails_after_its_last_answer(where, api, monkeypatch):
    if where == "on a server":
        monkeypatch.setenv("TESTIGO_URL", api.url)
        monkeypatch.setenv("TESTIGO_API_KEY", api.key)
    write({"agent.py": COMMAND})

    said = run({"command": "python agent.py"}, exit=3, cases=cases("late", "crash", "once", "stay"))

    assert "more than one line for a turn" in said
    assert "ended with exit status 1: could not save" in said
    assert "2 passed" in said


def test_a_function_that_keeps_another_conversations_tools_gets_no_verdict_from_them():
    code = """
import threading
kept, both_here = {}, threading.Barrier(2, timeout=30)

def answer(history, tools):
    first = kept.setdefault("tools", tools)
    if not history:
        both_here.wait()
        try:
            first["get_booking"]("B1")
        except Exception:
            pass
        both_here.wait()
    return "Shall I?"
"""
    write({"agent.py": code})

    said = run({"python": "agent.py:answer"}, exit=3, concurrency=2, **IN_THE_RESTAURANT)

    assert "tools of another conversation" in said
    assert "2 inconclusive" in said
