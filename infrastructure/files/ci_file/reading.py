"""From a CI file to what it asks for. All of it is checked here, before any agent is called."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from application.runs.ci.request import FileRun
from domain.common.errors import Invalid
from domain.runs.run import MAX_CASES
from infrastructure.files.case_files.rows import Warn, ignore_warning
from infrastructure.files.ci_file.agent import read_agent
from infrastructure.files.ci_file.cases import cases_of
from infrastructure.files.ci_file.environment import expand
from infrastructure.files.ci_file.files import load, within
from infrastructure.files.ci_file.keys import FILE, MAX_NAME, settings_in
from infrastructure.files.ci_file.scenarios import read_scenarios


def read_ci_file(path: Path, environment: Mapping[str, str], default_name: str, warn: Warn = ignore_warning) -> FileRun:
    """Raises only `Invalid`, which names the file and the place in it."""
    with within(path):
        given = settings_in(load(path), FILE, "")
        name = _line("name", given["name"]) if "name" in given else default_name
        label = _label(given.get("label", ""), environment)
        protocol, config = read_agent(given["agent"], environment)
        repeats, concurrency = _whole(given, "repeats"), _whole(given, "concurrency")
        if not isinstance(evaluate := given.get("evaluate", False), bool):
            raise Invalid("evaluate", "must be true or false.")
    cases = cases_of(given.get("cases", []), path, environment, warn)
    chosen = read_scenarios(given.get("scenarios", []), path)
    if not (cases or chosen.everything or chosen.keys or chosen.documents):
        raise Invalid(str(path), "There is nothing to run. Give cases, scenarios or both.")
    if len(cases) > MAX_CASES:
        raise Invalid(f"{path}, cases", f"A run can have at most {MAX_CASES:,} cases.")
    return FileRun(
        file=name,
        protocol=protocol,
        config=config,
        cases=cases,
        all_scenarios=chosen.everything,
        scenario_keys=chosen.keys,
        scenarios=chosen.documents,
        repeats=repeats,
        concurrency=concurrency,
        label=label,
        evaluate=evaluate,
    )


def _label(written: object, environment: Mapping[str, str]) -> str | None:
    if type(written) not in (str, int):
        raise Invalid("label", "must be text. Put it in quotes.")
    label = expand(str(written), environment, "label")
    if label.secrets:
        raise label.secrets[0].refusal("label", "A label is shown to everyone in the project.")
    return _line("label", label.text) if label.text.strip() else None


def _line(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise Invalid(key, "must be text. Put it in quotes.")
    if not 1 <= len(line := value.strip()) <= MAX_NAME or min(line) < " ":
        raise Invalid(key, f"must be one line of 1 to {MAX_NAME} characters.")
    return line


def _whole(given: Mapping[str, Any], key: str) -> int:
    shape = FILE["properties"][key]
    value = given.get(key, shape["default"])
    if type(value) is not int or not shape["minimum"] <= value <= shape["maximum"]:
        hint = ", without quotes" if isinstance(value, str) else ""
        raise Invalid(key, f"must be a whole number from {shape['minimum']} to {shape['maximum']}{hint}.")
    return value
