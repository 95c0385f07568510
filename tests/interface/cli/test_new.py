import json
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

from infrastructure.files.ci_file import read_ci_file
from infrastructure.files.yaml_files import read_yaml
from interface.cli import agent_functions
from interface.cli.new import new
from interface.cli.schema import schema
from interface.client.programs import harness


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_starter_is_read_and_fits_its_schema():
    url = "http://127.0.0.1:9/chat?a=b #c"
    assert CliRunner().invoke(new, ["--url", url]).output.endswith("testigo run testigo.yaml\n")
    file, written = Path("testigo.yaml"), Path("testigo.schema.json").read_text()
    run = read_ci_file(file, {}, "starter")
    assert (run.config.base_url, len(run.cases)) == (url, 3)
    assert "body" not in run.config.message_config  # The default body has the history and the session.
    assert file.read_text().startswith("# yaml-language-server: $schema=testigo.schema.json\n")
    assert written == CliRunner().invoke(schema).output
    jsonschema.validate(read_yaml(file.read_bytes()), json.loads(written))


def test_nothing_is_overwritten():
    Path("cases.csv").write_text("mine")
    assert "Kept cases.csv" in CliRunner().invoke(new).output
    Path("testigo.yaml").write_text("mine")
    assert "already exists" in str(CliRunner().invoke(new).exception)
    assert Path("cases.csv").read_text() == Path("testigo.yaml").read_text() == "mine"


def test_a_bad_url_writes_nothing():
    assert str(CliRunner().invoke(new, ["--url", "agent.example"]).exception).startswith("--url: must start with")
    assert not list(Path().iterdir())


@pytest.mark.parametrize("taken", ["testigo.yaml", "world", "world/tools.py"])
def test_no_part_of_a_world_is_written_if_one_of_its_names_is_taken(taken):
    Path(taken).parent.mkdir(exist_ok=True)
    Path(taken).write_text("mine")

    assert str(CliRunner().invoke(new, ["--world"]).exception).startswith(f"{taken} already exists")
    assert [(str(file), file.read_text()) for file in Path().rglob("*") if file.is_file()] == [(taken, "mine")]


def test_a_world_is_written_beside_its_file_for_the_agent_that_is_named():
    said = CliRunner().invoke(new, ["my tests/ci.yaml", "--world", "--url", "http://127.0.0.1:9/"]).output

    file = Path("my tests/ci.yaml")
    run = read_ci_file(file, {}, "starter")
    assert said.endswith("Then:\n  testigo run 'my tests/ci.yaml'\n")
    assert (run.config.base_url, len(run.worlds), len(run.scenarios)) == ("http://127.0.0.1:9/", 1, 2)
    jsonschema.validate(read_yaml(file.read_bytes()), json.loads(file.with_name("testigo.schema.json").read_text()))


DECOYS = """\
raise SystemExit("Nothing here may be run.")
def _helper(message): ...
def log(message, level): ...
def only_by_place(message, /): ...
@app.post("/chat")
def route(message): ...
class Bot:
    def reply(self, message): ...
built = make_agent()
"""


def target_in(file="testigo.yaml"):
    jsonschema.validate(read_yaml(Path(file).read_bytes()), json.loads(CliRunner().invoke(schema).output))
    program = read_ci_file(Path(file), {}, "starter").program
    return program and program.target


@pytest.mark.parametrize("name", ["bot.py", "my #1 ${bót}.py"])
def test_the_folders_one_function_is_found_without_running_anything(name):
    Path(name).write_text(DECOYS + "async def answer(history, *, message, model='small'): ...\n")
    Path("test_bot.py").write_text("def fake(message): ...\n")
    Path("broken.py").write_bytes(b"def (\0\xff")
    Path("folder.py").mkdir()

    assert CliRunner().invoke(new).output.startswith(f"Found the function {name}:answer\n")
    assert target_in() == f"{name}:answer"


def test_a_function_is_judged_by_the_fields_that_a_run_gives_it():
    assert agent_functions.FIELDS == harness.FIELDS


def test_it_does_not_choose_between_functions():
    Path("bot.py").write_text("def one(message): ...\ndef two(message): ...\n")

    assert "bot.py:one, bot.py:two" in CliRunner().invoke(new).output
    assert target_in() is None


@pytest.mark.parametrize(
    ("arguments", "file", "target"),
    [
        (["src/bot.py"], "testigo.yaml", "src/bot.py:answer"),
        (["src/bot.py:built.run", "--world"], "testigo.yaml", "src/bot.py:built.run"),
        (["ci/t.yaml", "--python", "src/bot.py:answer"], "ci/t.yaml", "../src/bot.py:answer"),
        (["--world"], "testigo.yaml", "world/agent.py:answer"),
    ],
)
def test_a_function_can_be_named(arguments, file, target):
    Path("src").mkdir()
    Path("src/bot.py").write_text(DECOYS + "def answer(message): ...\n")

    assert CliRunner().invoke(new, arguments).exit_code == 0
    assert target_in(file) == target


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.py:answer"], "names no Python file"),
        (["bot.py"], "no function that takes `message`"),
        (["bot.py:anwser"], "names nothing in that file"),
        (["bot.py:"], "names nothing in that file"),
        (["bot.py:log"], "needs `level`"),
        (["bot.py:built", "--url", "http://127.0.0.1:9/"], "only one of them"),
    ],
)
def test_a_function_that_cannot_be_the_agent_writes_nothing(arguments, cause):
    Path("bot.py").write_text(DECOYS)

    assert cause in str(CliRunner().invoke(new, arguments).exception)
    assert [file.name for file in Path().iterdir()] == ["bot.py"]
