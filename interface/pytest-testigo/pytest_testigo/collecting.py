"""A CI file as pytest's tests: one for each case and agent, which share one run for each agent."""

import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pytest

from pytest_testigo.command import list_file, run_file
from pytest_testigo.errors import CommandError, Inconclusive
from pytest_testigo.results import Result, results_in
from pytest_testigo.sharing import once


class CiFile(pytest.File):
    def collect(self) -> Iterator["CaseTest"]:
        try:
            listing = once(self.config, ["list", str(self.path)], lambda: list_file(self.config, self.path))
        except CommandError as error:
            raise self.CollectError(str(error)) from None
        for agent in listing["agents"] or [None]:
            run = FileRun(self, agent, [case["id"] for case in listing["cases"]])
            for case in listing["cases"]:
                name = case["id"] if agent is None else f"{case['id']}[{agent}]"
                # pytest would read two colons as the end of the name.
                yield CaseTest.from_parent(self, name=name.replace("::", ":_:"), case=case, run=run)


class FileRun:
    """One agent's run of the cases that pytest has selected. It starts when the first of them is set up."""

    def __init__(self, file: CiFile, agent: str | None, ids: list[str]) -> None:
        self._file, self._agent, self._ids = file, agent, ids
        self._results: dict[str, Result] = {}
        self._problem: str | None = None

    def result_of(self, id: str) -> Result:
        if not self._results and self._problem is None:
            self._problem = "The run of this file was cut short, in an earlier test."
            try:
                key = ["run", str(self._file.path), self._agent]
                written = once(self._file.config, key, self._run)
            except CommandError as error:
                self._problem = str(error)
            else:
                self._results, self._problem = results_in(written), None
                for warning in written["warnings"]:
                    warnings.warn_explicit(warning, UserWarning, str(self._file.path), 1)
        if id not in self._results:
            raise CommandError(self._problem or f"The run has no result for '{id}'.")
        return self._results[id]

    def _run(self) -> Any:
        tests = [item for item in self._file.session.items if isinstance(item, CaseTest) and item.run is self]
        chosen = {test.case_id for test in tests if not test.is_skipped}
        ids = None if chosen == set(self._ids) else [id for id in self._ids if id in chosen]
        options = [] if self._agent is None else [f"--agent={self._agent}"]
        return run_file(self._file.config, self._file.path, ids, options)


class CaseTest(pytest.Function):
    """As a `Function` it gets autouse fixtures, such as one that starts the agent."""

    def __init__(self, *, case: Mapping[str, Any], run: FileRun, **arguments: Any) -> None:
        super().__init__(callobj=lambda: None, **arguments)
        self.case_id, self.run = case["id"], run
        self.extra_keyword_matches.update([case["name"], *case["tags"]])
        self.add_marker("testigo")

    @property
    def is_skipped(self) -> bool:
        """A `skipif` whose condition is a string is left to pytest, so its case runs."""
        conditions = [
            each for mark in self.iter_markers("skipif") for each in (*mark.args, mark.kwargs.get("condition"))
        ]
        return bool(self.get_closest_marker("skip")) or any(each and not isinstance(each, str) for each in conditions)

    def setup(self) -> None:
        super().setup()
        self._result = self.run.result_of(self.case_id)
        self.user_properties.append(("testigo_run_id", self._result.run_id))
        if self._result.verdict not in ("PASS", "FAIL"):
            raise Inconclusive(self._result)

    def runtest(self) -> None:
        if not self._result.passed:
            pytest.fail(str(self._result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
