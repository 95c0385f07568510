"""Agents that `testigo run` runs itself: a function, a command, and a server that it starts."""

import json
import os
import shutil
import signal
import socket
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from interface.cli.main import main
from interface.demo import worlds
from tests.support.agent_packages import agents_python
from tests.support.api import eventually
from tests.support.processes import Home, free_port

STARTER = Path(worlds.__file__).with_name("starter")
IN_THE_RESTAURANT = {"worlds": ["starter/world.yaml"], "scenarios": ["starter/scenarios.yaml"]}


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def cases(*inputs, expected="ok"):
    return [{"input": each, "checks": [{"type": "contains", "value": expected}]} for each in inputs]


def run(agent, exit=0, **keys):
    write({"testigo.yaml": json.dumps({"agent": agent, **(keys or {"cases": cases("Hi")})})})
    done = CliRunner().invoke(main, ["run"], catch_exceptions=False)
    assert done.exit_code == exit, done.output
    return " ".join(done.output.split())


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TESTIGO_HOME", str(home))
    monkeypatch.setenv("VIRTUAL_ENV", str(agents_python().parents[1]))
    monkeypatch.setattr("interface.cli.running.on_signal", lambda handler: None)  # The signals stay pytest's.
    monkeypatch.setattr("application.runs.execution.runner.LINGER_S", 0)
    shutil.copytree(STARTER, "starter")


def test_a_function_is_imported_once_and_called_concurrently_whatever_it_prints(monkeypatch):
    monkeypatch.setenv("TESTIGO_API_KEY", "tgo_live_example")
    monkeypatch.setenv("SHOP_MODEL", "small")
    code = """
import importlib.util, os, subprocess, sys, threading
from domain import WORD
from . import sibling
open("imports", "a").write("x")
all_here = threading.Barrier(40, timeout=30)

def answer(message, tools, sandbox, traceparent="none"):
    print('{"id": 0, "text": "forged"}')
    os.write(1, b"\\xff no line break")
    all_here.wait()
    assert sys.stdin.read() == "" and (tools, sandbox, traceparent) == ({}, None, "none")
    assert not [name for name in os.environ if name.startswith("TESTIGO_")] and os.environ["SHOP_MODEL"] == "small"
    assert not any(map(importlib.util.find_spec, ["application", "interface", "supervisor"]))
    return WORD + message
"""
    write({"shop/agent.py": code, "shop/__init__.py": "", "shop/sibling.py": "", "domain.py": "WORD = 'ok '"})
    own_answers = [each for number in range(40) for each in cases(f"<{number}>", expected=f"ok <{number}>")]

    assert "no line break" in run({"python": "shop/agent.py:answer"}, cases=own_answers, concurrency=40)
    assert Path("imports").read_text() == "x"


def test_a_dict_is_read_like_an_http_answer():
    code = """
async def answer(**body):
    return {"said": f"ok {len(body['history'])}", "tool_calls": [{"name": "search", "arguments": {}}]}
"""
    write({"shop/agent.py": code})
    agent = {"python": "shop.agent:answer", "response_path": "said"}
    turns = [*cases("One", expected="ok 0"), *cases("Two", expected="ok 2")]

    run(agent, cases=[{"turns": turns, "checks": [{"type": "called", "tool": "search"}]}])
    run(agent, exit=1, cases=[{"turns": turns, "checks": [{"type": "not-called", "tool": "search"}]}])
    assert "nothing at 'reply', which response_path sets" in run({"python": "shop.agent:answer"}, exit=3)


def test_a_function_acts_on_a_teams_world_and_on_billing_through_its_tools():
    code = """
def careful(message, history, tools):
    try:
        tools["get_booking"]("B404")
    except Exception as refusal:
        assert (refusal.status, str(refusal)) == (422, "There is no such booking.")
    else:
        raise AssertionError
    if "B3" in message:
        return str(tools["get_booking"](booking_id="B3")["guests"])
    return tools["cancel_booking"]("B1")["status"] if history else "Shall I?"

def hasty(tools):
    return tools["cancel_booking"]("B1")["status"]

def canceling(tools, customer_id):
    assert tools["customers_retrieve"](customer_id, expand=None)["id"] == customer_id
    [subscription] = tools["subscriptions_list"](customer=customer_id)["data"]
    tools["subscriptions_update"](subscription["id"], cancel_at_period_end=True, metadata=None)
    return "Done."
"""
    write({"agent.py": code})

    run({"python": "agent.py:careful"}, **IN_THE_RESTAURANT)
    assert "asked_first" in run({"python": "agent.py:hasty"}, exit=1, **IN_THE_RESTAURANT)
    run({"python": "agent.py:canceling"}, scenarios=["cancel_period_end"])


def test_a_function_that_gives_no_answer_is_inconclusive_with_the_cause(monkeypatch, home):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-for-the-log")
    code = """
import os, sys, time

def answer(message):
    if message == "raise":
        raise KeyError("bad key " + os.environ["OPENAI_API_KEY"])
    if message == "exit":
        sys.exit(4)
    if message == "hang":
        time.sleep(600)
    if message == "die":
        print("last words")
        os.kill(os.getpid(), 9)
    return {"none": None, "object": {"reply": object()}, "huge": "ok" * 600_000}.get(message, "ok")
"""
    write({"agent.py": code})
    agent = {"python": "agent.py:answer", "timeout_ms": 1000}

    said = run(agent, exit=3, cases=cases("raise", "exit", "hang", "none", "object", "huge", "fine"), concurrency=1)
    died = run(agent, exit=3, cases=cases("die", "fine"), concurrency=1)

    assert "The agent raised KeyError at agent.py, line 6: 'bad key" in said
    for cause in ("raised SystemExit", "within 1,000 ms", "returned NoneType", "of type object", "limit of 1 MB"):
        assert cause in said
    assert "1 passed" in said
    assert "The agent's process was ended by SIGKILL: last words" in died
    assert "1 passed, 0 failed, 1 inconclusive" in died
    assert not any(b"sk-not-for-the-log" in file.read_bytes() for file in home.iterdir() if file.is_file())


OVER_HTTP = """
import http.server, json, os, urllib.request
from starter import agent

def answer(body):
    def tool(name):
        url, key = f"{body['sandbox']['url']}/tools/{name}", {"Authorization": "Bearer " + body["sandbox"]["api_key"]}
        send = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        return lambda **given: json.load(send(urllib.request.Request(url, json.dumps(given).encode(), key)))["result"]
    tools = {name: tool(name) for name in ("get_booking", "cancel_booking")}
    return agent.answer(body["message"], body["history"], tools)

class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        reply = answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"reply": reply}).encode())

if __name__ == "__main__":
    http.server.ThreadingHTTPServer(("127.0.0.1", int(os.environ["AGENT_PORT"])), Handler).serve_forever()
"""
COMMAND = """
import json, os, sys
from over_http import answer

for turn, line in enumerate(sys.stdin):
    body = json.loads(line)
    print("thinking", file=sys.stderr)
    assert len(body["history"]) == 2 * turn
    if sandbox := body.get("sandbox"):
        told = [os.environ["TESTIGO_SANDBOX_" + name] for name in ("URL", "MCP_URL", "KEY")]
        assert told == [sandbox["url"], sandbox["mcp_url"], sandbox["api_key"]]
        print(json.dumps({"reply": answer(body)}))
    elif body["message"] == "die":
        sys.exit("out of tokens")
    elif body["message"] == "throw":
        sys.exit("Error: Cannot find module 'shop'" + "\\n    at Module._load (node:internal/loader:1038:27)" * 9)
    else:
        os.write(1, {"log": b"ok, starting\\n", "twice": b'"ok"\\n"ok"\\n'}[body["message"]])
"""


def test_a_command_has_a_process_for_each_conversation_and_its_arguments_are_not_stored(home):
    write({"agent.py": COMMAND, "over_http.py": OVER_HTTP})
    agent = {"command": ["python", "agent.py", "--token", "not-for-the-log"]}

    run(agent, **IN_THE_RESTAURANT)
    said = run(agent, exit=3, cases=[*cases("die", "throw", "log"), {"turns": cases("twice", "twice")}])

    assert "ended with exit status 1: thinking out of tokens" in said
    assert "ended with exit status 1: Error: Cannot find module 'shop'" in said
    assert "a line that is not JSON" in said
    assert "more than one line for a turn" in said
    stored = b"".join(file.read_bytes() for file in home.iterdir() if file.is_file())
    assert b"python agent.py" in stored
    assert b"not-for-the-log" not in stored


def test_a_server_is_started_and_stopped_and_a_taken_port_is_refused():
    port = free_port()
    write({"over_http.py": OVER_HTTP})
    agent = {"start": f"AGENT_PORT={port} python over_http.py", "url": f"http://127.0.0.1:{port}/chat"}

    run(agent, **IN_THE_RESTAURANT)

    with socket.create_server(("127.0.0.1", port)):
        assert f"Something already listens at 127.0.0.1:{port}" in run(agent, exit=2)


def test_a_server_is_not_called_until_its_ready_url_answers():
    port = free_port()
    agent = {"start": f"python -m http.server -b 127.0.0.1 {port}", "url": f"http://127.0.0.1:{port}/"}

    assert "HTTP 501" in run(agent | {"ready": "/testigo.yaml"}, exit=3)
    said = run(agent | {"ready": "/health", "start_timeout_ms": 2500}, exit=2)

    assert "not ready within 2,500 ms" in said
    assert "GET /health" in said


@pytest.mark.parametrize(
    ("agent", "said"),
    [
        ({"python": "broken.py:answer"}, 'broken.py", line 1, in <module> import not_installed ModuleNotFoundError'),
        ({"python": "crash.py:answer"}, "it ended with exit status 7. Its last output was: no license"),
        ({"python": "agent.py:anwser"}, "agent.py has no 'anwser'"),
        ({"python": "agent.py:answer"}, "The function needs 'question'"),
        ({"python": "agent.py:answer", "interpreter": "env/python"}, "agent.interpreter: There is no program at"),
        ({"python": "gone.py:answer"}, "names a file that does not exist"),
        ({"python": "agent.py"}, "must be file.py:name"),
        ({"python": "agent.py:answer", "url": "http://127.0.0.1:1"}, "cannot be used with python"),
        ({"python": "agent.py:answer", "command": "node"}, "cannot be used with python"),
        ({"command": ["no-such-program"]}, "no program named no-such-program on PATH"),
        ({"command": []}, "must name a program"),
        ({"command": "cd shop && node agent.js"}, "is not run by a shell"),
        ({"command": "cd shop\nnode agent.js"}, "must be one command"),
        ({"command": "python", "ready": "/"}, "can be used only with start"),
        ({"start": "python crash.py"}, "agent.url"),
        ({"start": "python crash.py", "url": "http://127.0.0.1:${PORT}"}, "Its last output was: no license"),
        ({"protocol": "client", "url": "agent.py:answer"}, "Give python or command"),
    ],
)
def test_an_agent_that_cannot_start_is_refused_with_the_cause(agent, said, monkeypatch):
    monkeypatch.setenv("PORT", str(free_port()))
    write({"agent.py": "def answer(question): ...", "broken.py": "import not_installed"})
    write({"crash.py": "import os\nprint('no license')\nos._exit(7)"})

    output = run(agent, exit=2)

    assert said in output
    assert "harness" not in output


def test_the_interpreter_is_the_active_environments_then_the_one_beside_the_file_then_that_on_path(monkeypatch):
    write({"agent.py": "import os\ndef answer(): return os.environ['WHICH']"})
    for folder in ("active", ".venv", "system"):
        write({f"{folder}/bin/python": f'#!/bin/sh\necho Welcome\nWHICH={folder} exec {sys.executable} -S "$@"'})
        Path(folder, "bin/python").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("system/bin").absolute()))
    monkeypatch.setenv("VIRTUAL_ENV", "active")

    run({"python": "agent.py:answer"}, cases=cases("Hi", expected="active"))
    monkeypatch.delenv("VIRTUAL_ENV")
    run({"python": "agent.py:answer"}, cases=cases("Hi", expected=".venv"))
    shutil.rmtree(".venv")
    run({"python": "agent.py:answer"}, cases=cases("Hi", expected="system"))


STUBBORN = """
import os, signal, subprocess, time

def answer():
    plain = subprocess.Popen(["sleep", "600"])
    daemon = subprocess.check_output("sleep 600 >/dev/null 2>&1 & echo $!", shell=True, start_new_session=True)
    open("pids.new", "w").write(f"{os.getpid()} {plain.pid} {int(daemon)}")
    os.rename("pids.new", "pids")
    time.sleep(600)

if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    answer()
"""


@pytest.mark.parametrize(
    ("kind", "ending"), [("python", signal.SIGINT), ("python", signal.SIGTERM), ("start", signal.SIGKILL)]
)
def test_no_process_outlives_the_run(kind, ending, tmp_path):
    server = {"start": "python agent.py", "url": f"http://127.0.0.1:{free_port()}"}
    agent = {"python": "agent.py:answer"} if kind == "python" else server
    write({"agent.py": STUBBORN, "testigo.yaml": json.dumps({"agent": agent, "cases": cases("Hi")})})
    with closing(Home(tmp_path)) as home:
        command = home.spawn("run")
        eventually(Path("pids").exists)
        pids = [int(each) for each in Path("pids").read_text().split()]
        assert all(map(is_alive, pids))

        command.send_signal(ending)

        assert command.wait(30) == (-9 if ending is signal.SIGKILL else 3), home.log.read_text()
        if ending is signal.SIGKILL:
            eventually(lambda: not any(map(is_alive, pids)))
        assert not any(map(is_alive, pids))
