import json
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

from infrastructure.files.ci_file import read_ci_file
from infrastructure.files.yaml_files import read_yaml
from interface.cli.new import new
from interface.cli.schema import schema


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
