"""From a CI file to what it asks for. What takes a project or a world's code to check is left to the use case."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from application.runs.ci.request import FileRun
from domain.common.errors import Invalid
from domain.common.fields import Fields, read
from domain.runs.run import MAX_CASES
from infrastructure.files.case_files.rows import Warn, ignore_warning
from infrastructure.files.ci_file.agent import read_agent
from infrastructure.files.ci_file.cases import cases_of
from infrastructure.files.ci_file.keys import File, one_line, read_file
from infrastructure.files.ci_file.scenarios import read_scenarios
from infrastructure.files.ci_file.worlds import read_worlds
from infrastructure.files.environment import expand
from infrastructure.files.scenario_library import KEYS
from infrastructure.files.sources import Written, load, placing, within


def read_ci_file(path: Path, environment: Mapping[str, str], default_name: str, warn: Warn = ignore_warning) -> FileRun:
    """Raises only `Invalid`, which names the file and the place in it."""
    with within(path):
        file = read_file(load(path)[0])
        label = _label(str(file.label), environment)
        protocol, config = read_agent(file.agent, environment)
    cases = cases_of(file.cases, path, environment, warn)
    worlds = read_worlds(file.worlds, path, environment)
    keys, documents = read_scenarios(file.scenarios, path)
    if not (cases or keys or documents):
        raise Invalid(str(path), "There is nothing to run. Give cases, scenarios or both.")
    if len(cases) > MAX_CASES:
        raise Invalid(f"{path}, cases", f"A run can have at most {MAX_CASES:,} cases.")
    return FileRun(
        file=file.name or default_name,
        protocol=protocol,
        config=config,
        cases=cases,
        worlds=worlds,
        all_scenarios="all" in keys,
        scenario_keys=tuple(key for key in keys if "all" not in keys or key not in ("all", *KEYS)),
        scenarios=documents,
        repeats=file.repeats,
        concurrency=file.concurrency,
        label=label,
        evaluate=file.evaluate,
    )


def read_worlds_and_scenarios(
    path: Path, environment: Mapping[str, str]
) -> tuple[tuple[Written, ...], tuple[str, ...], tuple[Written, ...]]:
    """A CI file's worlds, its scenarios' keys and its own scenarios. The agent and the cases are not read."""
    with within(path):
        file = Fields(load(path)[0], "", File.__struct_fields__)
    worlds = read_worlds(file.get("worlds", default=[]), path, environment)
    return worlds, *read_scenarios(file.get("scenarios", default=[]), path)


@contextmanager
def placing_in(path: Path, asked: FileRun) -> Iterator[None]:
    """Gives a use case's refusal of a world, a scenario or a scenario's key the file that it was written in."""
    try:
        with placing(asked.worlds, asked.scenarios):
            yield
    except Invalid as error:
        if error.field != "scenario_keys":
            raise
        raise load(path)[1].placed(Invalid("scenarios", error.problem)) from None


def _label(written: str, environment: Mapping[str, str]) -> str | None:
    label = expand(written, environment, "label")
    if label.secrets:
        raise label.secrets[0].refusal("label", "A label is shown to everyone in the project.")
    return read(label.text, one_line, "label") if label.text.strip() else None
