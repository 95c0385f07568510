"""The wheel, without a package index. `make release-check` does the rest."""

import ast
import re
import sys
import sysconfig
from importlib.metadata import packages_distributions
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.release.installed import UV, check_demo, check_origin, check_serve, home_of
from tests.release.releases import PACKAGES, PROJECT, ROOT, run

# uvicorn and zoneinfo find the first two by themselves, and xhtml2pdf draws charts with the third.
# The fourth only installs the interpreter and its client, which has the module.
NEVER_IMPORTED = {"httptools", "tzdata", "svglib", "pydantic-monty"}
EXTRAS = {"psycopg-pool", "pydantic-monty-client"}
PLUGIN = "interface/pytest-testigo"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder)
    return next(folder.glob("*.whl"))


def test_the_wheel_has_every_file_of_the_packages_and_nothing_else(wheel):
    with ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}

    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", *PACKAGES, f":!{PLUGIN}/*")
    assert packed == set(listed.splitlines())


@pytest.fixture(scope="module")
def venv(wheel):
    venv = wheel.with_name("venv")
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(UV, "pip", "install", "--python", venv / "bin/python", "--no-deps", "--offline", "--no-cache", wheel, cwd=venv)
    # Python reads no .pth file of a folder that is added so, and the checkout is installed by one.
    (next(venv.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    (venv / "bin/monty").symlink_to(Path(sys.executable).with_name("monty"))  # A dependency's program, borrowed too.
    check_origin(venv)
    return venv


def test_the_installed_wheel_runs_the_demo_without_the_checkout(venv, tmp_path):
    with home_of(venv, tmp_path) as home:
        check_demo(home)


def test_the_installed_wheel_serves_without_the_checkout(venv, tmp_path):
    with home_of(venv, tmp_path) as home:
        check_serve(home)


def test_what_is_imported_is_declared_and_what_is_declared_is_used():
    modules = set()
    for file in {file for package in PACKAGES for file in (ROOT / package).rglob("*.py")} - set(
        ROOT.glob(f"{PLUGIN}/**/*.py")
    ):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {each.name.partition(".")[0] for each in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    # Several distributions share each of these two namespaces.
    owners = {**packages_distributions(), "google": ["protobuf"], "opentelemetry": ["opentelemetry-proto"]}
    imported = {_name(owners.get(each, [each])[0]) for each in modules - sys.stdlib_module_names - set(PACKAGES)}

    declared = {_name(each) for each in PROJECT["dependencies"] + PROJECT["optional-dependencies"]["browser"]}
    assert imported | NEVER_IMPORTED == declared | EXTRAS


def _name(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")
