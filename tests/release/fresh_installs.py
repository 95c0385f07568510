"""`make release-check`: the last commit, installed as users install it. It needs an index, so the suite leaves it."""

import sys

import pytest

from tests.release.installed import UV, check_demo, check_origin, check_serve, home_of
from tests.release.releases import PACKAGES, ROOT, run

_IMPORT_ALL = f"""
from importlib import import_module
from importlib.util import find_spec
from pkgutil import walk_packages
assert not find_spec("pytest") and not find_spec("playwright")
for package in {PACKAGES}:
    for module in walk_packages(import_module(package).__path__, package + "."):
        try:
            import_module(module.name)
        except ModuleNotFoundError as error:
            assert error.name == "playwright" and ".browser." in module.name, (module.name, error)
"""


@pytest.fixture(scope="module", params=["wheel", "git"])
def venv(request, tmp_path_factory):
    """With only the declared dependencies: the pinned ones for the wheel, and the newest for the git URL."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        run("git", "clone", "--quiet", ROOT, folder / "clone")
        run(UV, "build", "--python", sys.executable, "--out-dir", folder, cwd=folder / "clone")
        wanted = [*folder.glob("*.whl"), "--constraints", ROOT / "constraints.txt"]
    else:
        wanted = [f"git+{ROOT.as_uri()}"]
    run(UV, "venv", "--python", sys.executable, "venv", cwd=folder)
    run(UV, "pip", "install", "--python", folder / "venv/bin/python", *wanted, cwd=folder)
    return folder / "venv"


def test_every_module_imports_with_only_the_declared_dependencies(venv):
    check_origin(venv)
    run(venv / "bin/python", "-I", "-c", _IMPORT_ALL, cwd=venv)


def test_the_demo_runs(venv, tmp_path):
    with home_of(venv, tmp_path) as home:
        check_demo(home)


def test_the_service_runs(venv, new_database, tmp_path):
    with home_of(venv, tmp_path, new_database()) as home:
        check_serve(home)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_pytest_plugin_brings_only_pytest_and_drives_the_installed_command(venv, source, tmp_path):
    wanted = f"git+{ROOT.as_uri()}#subdirectory=interface/pytest-testigo"
    if source == "wheel":
        run(UV, "build", "--python", sys.executable, "--out-dir", tmp_path, cwd=ROOT / "interface/pytest-testigo")
        wanted = next(tmp_path.glob("*.whl"))
    run(UV, "venv", "--python", sys.executable, ".venv", cwd=tmp_path)
    run(UV, "pip", "install", "--python", ".venv/bin/python", wanted, cwd=tmp_path)
    case = {"input": "Hi", "checks": [{"type": "equals", "value": "Hi"}]}
    (tmp_path / "test_it.py").write_text(
        f"def test_it(testigo): assert testigo.run(lambda message: message, case={case})"
    )
    environment = {"TESTIGO_HOME": str(tmp_path / "home"), "TESTIGO_COMMAND": str(venv / "bin/testigo")}

    assert "1 passed" in run(tmp_path / ".venv/bin/pytest", cwd=tmp_path, env=environment)
