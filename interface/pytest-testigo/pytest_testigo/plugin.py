"""pytest's hooks."""

from collections.abc import Generator, Iterator
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pytest

from pytest_testigo.collecting import CaseTest, CiFile
from pytest_testigo.errors import TestigoError
from pytest_testigo.fixture import Testigo
from pytest_testigo.serving import background_loop
from pytest_testigo.sharing import SHARED_FOLDER

_FOLDER = pytest.StashKey[str]()
_FIXTURE = pytest.StashKey[Testigo]()


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "The path of the testigo command. By default it is looked for on PATH."
    parser.getgroup("testigo").addoption("--testigo-command", metavar="PATH", help=about)
    parser.addini("testigo_command", about)
    parser.addini("testigo_files", "The names of the CI files to collect.", type="args", default=["testigo*.yaml"])


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "testigo: a case or a scenario from a Testigo file.")


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    """xdist calls this for each worker that it starts."""
    config: pytest.Config = node.config
    if _FOLDER not in config.stash:
        folder = TemporaryDirectory(prefix="pytest-testigo-")
        config.add_cleanup(folder.cleanup)
        config.stash[_FOLDER] = folder.name
    node.workerinput[SHARED_FOLDER] = config.stash[_FOLDER]


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> CiFile | None:
    if any(fnmatch(file_path.name, pattern) for pattern in parent.config.getini("testigo_files")):
        return CiFile.from_parent(parent, path=file_path)
    return None


@pytest.fixture
def testigo(request: pytest.FixtureRequest) -> Iterator[Testigo]:
    """Runs a case or a scenario against a function: `assert testigo.run(answer, "cancel_after_yes").passed`."""
    with TemporaryDirectory(prefix="pytest-testigo-") as folder, background_loop() as loop:
        request.node.stash[_FIXTURE] = fixture = Testigo(request.node, Path(folder), loop)
        yield fixture


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """It wraps pytest's own hook, so it has the last word on what `xfail` made of an error."""
    report = yield
    if call.excinfo and isinstance(call.excinfo.value, TestigoError):
        report.outcome = "failed"
        vars(report).pop("wasxfail", None)
        vars(report)["testigo_error"] = True
        if isinstance(item, CaseTest):
            report.longrepr = call.excinfo.getrepr(style="value", chain=False)
    elif report.failed and call.when == "call" and _FIXTURE in item.stash:
        report.sections += [("Testigo", str(result)) for result in item.stash[_FIXTURE].results]
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(report: pytest.CollectReport | pytest.TestReport) -> tuple[str, str, str] | None:
    return ("error", "E", "ERROR") if getattr(report, "testigo_error", False) else None
