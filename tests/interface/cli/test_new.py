import json
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

from infrastructure.files.ci_file import read_ci_file
from infrastructure.files.yaml_files import read_yaml
from interface.cli.new import new, schema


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
