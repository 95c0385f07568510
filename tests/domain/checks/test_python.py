"""The `python` check, from its source to its verdict, in the real interpreter."""

from contextlib import closing
from dataclasses import replace

import pytest

from domain.cases.checks import parse_turn_checks
from domain.cases.python_checks import NotDecided, check_run
from domain.cases.transcript import CallOrigin, Transcript, TranscriptTurn
from domain.common.errors import Invalid
from domain.sandboxes.call_history import CallHistory, PlacedCall
from domain.sandboxes.state import State, Tables
from infrastructure.files.case_files import read_cases
from infrastructure.files.case_files.reading import read_upload
from infrastructure.files.ci_file.policies import read_policy_file
from infrastructure.worlds import monty

TABLES = Tables({"orders": {str(id): {"status": "open"} for id in range(1000)}, "notes": {}})
STATE = State(TABLES, {"orders": {"7": {"status": "canceled"}, "8": None}})
CALL = PlacedCall(tool="cancel", turn=2, arguments={"id": "7"}, result={"ok": True})
TURNS = [TranscriptTurn("Cancel 7.", "Sure?"), TranscriptTurn("Yes.", "Done.")]
WHOLE = Transcript(TURNS, CallHistory(["Cancel 7.", "Yes."], [CALL]), CallOrigin.SANDBOX, read_state=lambda: STATE)
ALL = "reply, messages, calls, state"


@pytest.fixture(scope="module")
def run():
    def run(body, transcript=WHOLE, takes=ALL, **more):
        written = {"type": "python", "value": "checks.py:ok", "code": f"def ok({takes}):\n    {body}", **more}
        (check,) = parse_turn_checks([{name: each for name, each in written.items() if name != "turn"}], "checks")
        return interpreter.run_check("an organisation", check_run(check | more, transcript))

    with closing(monty.MontyInterpreter()) as interpreter:
        yield run


def test_a_function_is_given_what_it_names(run):
    assert run("return reply == 'Done.'", takes="reply") == (True, "")
    assert run("return False, messages[1]['role'] + messages[2]['content']") == (False, "assistantYes.")
    call = {"tool": "cancel", "arguments": {"id": "7"}, "result": {"ok": True}, "succeeded": True, "turn": 2}
    assert run(f"return calls == [{call}]")[0]
    assert run("return (reply, len(messages), calls) == ('Sure?', 2, [])", turn=1)[0]
    assert run("return rest['reply'] == 'Done.'", takes="**rest")[0]


def test_a_large_table_reads_as_a_dict_and_is_fetched_only_to_go_through_it(run, monkeypatch):
    assert run("return [id for id, o in state['orders'].items() if o['status'] != 'open'] == ['7']")[0]
    assert run("return all([state['orders'][str(id)] for id in range(10, 40)])")[0]
    assert run("try: return '7' not in state['orders']\n    except Exception: return True") == (False, "")
    whole_table = State.table
    monkeypatch.setattr(State, "table", lambda self, name: whole_table(self, "notes") if name == "notes" else 1 / 0)
    facts = "t['7']['status'], '8' in t, t.get('x', 1), len(t), state['notes']"
    assert run(f"t = state['orders']; return ({facts}) == ('canceled', False, 1, 999, {{}})")[0]


def test_a_function_changes_nothing(run):
    assert run("state['orders']['1']['status'] = 'x'; state['notes']['a'] = calls.pop(); return True")[0]
    assert run("return state['orders']['1']['status'] == 'open' and not state['notes'] and len(calls) == 1")[0]


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("pass", "line 1: ok returned None"),
        ("return 1", "of the type int"),
        ("return 'yes'", "of the type str"),
        ("return 1, 'fine'", "of the type tuple"),
        ("return [True, 'fine']", "of the type list"),
        ("return state['orders']['8']", "checks.py, line 2: KeyError"),
        ("raise ValueError('no')", "line 2: ValueError: no"),
        ("while True: pass", "it was stopped after"),
        ("import os; return os.getenv('HOME') is None", "not supported"),
    ],
)
def test_anything_but_a_verdict_decides_nothing(run, monkeypatch, body, says):
    monkeypatch.setattr(monty, "SECONDS", 0.1)
    with pytest.raises(NotDecided, match=says):
        run(body)


@pytest.mark.parametrize(
    ("argument", "changes"),
    [
        ("state", {"read_state": lambda: None}),
        ("calls", {"history": CallHistory([], [], {1: "the agent reported none"})}),
        ("calls", {"history": CallHistory([], [replace(CALL, altered=["id"])])}),
        ("reply", {"turns": [TranscriptTurn("Hi", "***", scrubbed=True)]}),
        ("reply", {"turns": [TranscriptTurn("Hi", "")]}),
        ("messages", {"turns": [TranscriptTurn("Hi", None), TURNS[1]]}),
    ],
)
def test_a_function_is_not_run_without_what_it_reads(run, argument, changes):
    transcript = replace(WHOLE, **changes)
    with pytest.raises(NotDecided, match=f"reads `{argument}`"):
        run(f"return not {argument}", transcript)
    assert run("return True", transcript)[0]
    assert run(f"return {argument} == 'unknown'", transcript, f"{argument}='unknown'")[0]


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"code": "def ok(:"}, "checks.py, line 1"),
        ({"code": "def okay(): pass"}, "no function 'ok'. Did you mean 'okay'"),
        ({"code": "def ok(replies): pass"}, "takes `replies`"),
        ({"code": "async def ok(): pass"}, "plain function"),
        ({"code": "def ok(): pass\ndef ok(): pass"}, "already defined"),
        ({"value": "reply == 'x'"}, "must name a function"),
        ({}, "code: is required"),
    ],
)
def test_a_function_that_cannot_be_called_is_refused(fields, says):
    with pytest.raises(Invalid, match=says):
        parse_turn_checks([{"type": "python", "value": "checks.py:ok", **fields}], "checks")


def test_files_bring_their_code_and_an_upload_reads_none(tmp_path):
    code, check = "def ok(reply):\n    return True\n", "{type: python, value: 'checks.py:ok'}"
    (tmp_path / "checks.py").write_text(code)
    (tmp_path / "policy.yaml").write_text(f"{{key: p, name: P, checks: [{check}]}}")
    assert read_policy_file(tmp_path / "policy.yaml")["checks"][0]["code"] == code
    for name, text in {
        "a.csv": "input,python\nHi,checks.py:ok",
        "a.yaml": f"- {{input: Hi, checks: [{check}]}}",
    }.items():
        (tmp_path / name).write_text(text)
        assert read_cases(tmp_path / name)[0].given["design"]["turns"][0]["checks"][0]["code"] == code
        with pytest.raises(Invalid, match="function's source"):
            read_upload(name, text.replace("checks.py", str(tmp_path / "checks.py")).encode())
