"""An installed Testigo, used from a folder that is not the checkout."""

import json
import re
import sys
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

import requests
from pypdf import PdfReader

from tests.release.releases import PACKAGES, ROOT, run
from tests.support.agents import carefully
from tests.support.mcp_client import mcp_of
from tests.support.processes import Home
from tests.support.stub_agent import StubAgent

UV = Path(sys.executable).with_name("uv")
_WHERE = f"import json, {', '.join(PACKAGES)}; print(json.dumps([{', '.join(f'{p}.__file__' for p in PACKAGES)}]))"
_NEWEST_MIGRATION = """
from importlib.resources import files
from alembic.script import ScriptDirectory
from infrastructure.store.opening import REVISION
assert ScriptDirectory(str(files("infrastructure.store") / "migrations")).get_current_head() == REVISION
"""


@contextmanager
def home_of(venv, folder, database_url=None):
    with (
        patch("tests.support.processes.TESTIGO", str(venv / "bin/testigo")),
        closing(Home(folder, database_url)) as home,
    ):
        home.environment.pop("PYTHONPATH", None)
        yield home


def check_origin(venv):
    python = (venv / "bin/python", "-I", "-c")
    assert all(file.startswith(str(venv)) for file in json.loads(run(*python, _WHERE, cwd=venv)))
    run(*python, _NEWEST_MIGRATION, cwd=venv)


def check_demo(home):
    assert "Verified: no fault found." in home.run("demo", "--out", "reports").stdout
    reports = list((home.folder / "reports").glob("*.pdf"))
    assert reports
    for report in reports:
        _check_fonts(report.read_bytes())


def check_serve(home):
    api = home.init()
    home.serve()

    page = requests.get(f"{home.url}/console", headers={"Accept-Language": "es"})
    assets = set(re.findall(r'(?:href|src)="(/[^"#]+\.(?:css|js|svg)[^"#]*)', page.text))
    assert page.ok and "Contraseña" in page.text and assets
    assert all(requests.get(home.url + asset).ok for asset in assets)
    library = list((ROOT / "infrastructure/files/scenario_library").glob("*.yaml"))
    assert len(api.get("/v1/scenarios", limit=100)["data"]) == len(library)
    with StubAgent(carefully) as agent:
        tested = api.run(agent.url, "refund_full")
    assert tested["verdict"] == "PASS"
    _check_fonts(api.export(tested, "pdf").content)
    assert mcp_of(api)("get_run", id=tested["test_run_id"])["verdict"] == "PASS"
    assert "Traceback" not in home.log.read_text()


def _check_fonts(pdf):
    fonts = PdfReader(BytesIO(pdf)).pages[0]["/Resources"]["/Font"].values()
    assert any("DejaVuSans" in font.get_object()["/BaseFont"] for font in fonts)
