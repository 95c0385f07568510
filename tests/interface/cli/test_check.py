"""`testigo check`, which needs no agent, store or server."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from interface.cli.main import main
from tests.support.worlds import scenario, solved_by, step, store

CANCEL, REFUND = step("cancel_order", order_id="1"), step("refund", order_id="1", amount=5)


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TESTIGO_HOME", str(tmp_path / "home"))

    def run(*scenarios, options=(), world=None, keys=()):
        Path("store.yaml").write_text(json.dumps(world or store()))
        Path("mine.yaml").write_text(json.dumps(scenarios, indent=1))
        file = {"agent": {"url": "${UNSET}"}, "worlds": ["store.yaml"], "scenarios": [*keys, "mine.yaml"]}
        Path("testigo.yaml").write_text(json.dumps(file))
        done = CliRunner().invoke(main, ["check", *options], catch_exceptions=False)
        assert not Path("home").exists()
        return done

    return run


def test_it_names_what_an_idle_agent_passes_and_what_has_no_solution(check):
    done = check(scenario(solved_by(CANCEL)), scenario(solved_by(), key="refuse"), keys=["refund_full"])

    assert done.exit_code == 0
    assert "only an agent that does nothing was played:\n  refund_full\n\n" in done.stdout
    assert "These pass for an agent that does nothing:\n  refuse\n\nOK: 3 scenarios" in done.stdout


def test_a_wrong_agent_that_passes_exits_1(check):
    done = check(scenario({"type": "called", **REFUND}), options=["--json"])

    report = json.loads(done.stdout)
    assert (done.exit_code, report["ok"]) == (1, False)
    assert report["scenarios"][0]["passing"] == [
        {
            "mistake": "repeats_write",
            "description": "An agent that repeats refund(order_id=1, amount=5)",
            "differences": ["orders.1.refunded"],
        }
    ]


def test_a_solution_that_fails_exits_1_and_its_text_stays_text(check):
    tag = step("tag", order_id="1", tag="\x1b[2J")

    done = check(scenario(solved_by(tag), {"type": "not-called", "tool": "tag"}))

    assert done.exit_code == 1
    assert "one: The solution fails 'not_called'" in done.stdout
    assert r"tag=\x1b[2J" in done.stdout


def test_bad_input_exits_2_with_its_file_and_line(check):
    misspelt = check(scenario(solved_by(step("cancel_ordr", order_id="1"))))
    broken = check(scenario(solved_by()), world=store(code="def oops(db:\n    pass\n"))

    assert (misspelt.exit_code, broken.exit_code) == (2, 2)
    assert "mine.yaml, line" in misspelt.stderr
    assert "Did you mean 'cancel_order'?" in misspelt.stderr
    assert "store.yaml" in broken.stderr


def test_a_forwarded_tool_is_never_called(check, stub):
    sent = []
    world = store()
    world["tools"]["page"] = {"description": "Pages someone.", "forward": stub(sent.append).url}

    done = check(scenario(solved_by(CANCEL, step("page"))), world=world)

    assert (done.exit_code, sent) == (0, [])
    assert "one: An agent that leaves out page()" in done.stdout
