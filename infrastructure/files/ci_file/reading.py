"""From a CI file to what it asks for. What takes a project or a world's code to check is left to the use case."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from application.runs.ci.request import MAX_EVALUATORS, FileRun, FileTests
from domain.common.errors import Invalid
from domain.common.fields import Fields
from domain.runs.run import MAX_CASES
from infrastructure.files.case_files.rows import Warn, ignore_warning
from infrastructure.files.ci_file.agent import read_agent
from infrastructure.files.ci_file.cases import cases_of
from infrastructure.files.ci_file.keys import File
from infrastructure.files.ci_file.labels import agent_at, agents_of, read_label
from infrastructure.files.ci_file.policies import read_policies
from infrastructure.files.ci_file.programs import connection_part, read_program
from infrastructure.files.ci_file.replacing import Replacements, load_file
from infrastructure.files.ci_file.scenarios import read_scenarios
from infrastructure.files.ci_file.worlds import read_worlds
from infrastructure.files.scenario_library import KEYS
from infrastructure.files.sources import Written, load, placing, within

_KEYS_IN = {"evaluators": "evaluate.evaluators", "scenario_keys": "scenarios", "policy_keys": "policies"}


def agent_labels(path: Path, environment: Mapping[str, str], replaced: Replacements = ()) -> list[str | None]:
    """The labels of the file's `agents`, or one None for its `agent`."""
    with within(path):
        return list(agents_of(load_file(path, replaced), environment))


def read_ci_file(
    path: Path,
    environment: Mapping[str, str],
    default_name: str,
    warn: Warn = ignore_warning,
    agent_label: str | None = None,
    replaced: Replacements = (),
) -> FileRun:
    """The run of one agent, by default the first. Raises only `Invalid`, which names the file and the place in it."""
    with within(path):
        file = load_file(path, replaced)
        label, agents = read_label(file.label, environment), agents_of(file, environment)
        agent_label = agent_label or next(iter(agents))
        place, agent = agents[agent_label]
        with agent_at(place):
            folder = path.absolute().parent
            protocol, config = read_agent(connection_part(agent, environment, folder), environment)
            program = read_program(agent, environment, folder, protocol, config)
    return FileRun(
        file=file.name or default_name,
        agent_label=agent_label,
        protocol=protocol,
        config=config,
        program=program,
        repeats=file.repeats,
        concurrency=file.concurrency,
        label=label,
        **vars(_tests_of(file, path, environment, warn)),
    )


def read_tests(path: Path, environment: Mapping[str, str], warn: Warn, replaced: Replacements = ()) -> FileTests:
    """The agent is not read, so none of its variables need be set."""
    with within(path):
        file = load_file(path, replaced)
    return _tests_of(file, path, environment, warn)


def _tests_of(file: File, path: Path, environment: Mapping[str, str], warn: Warn) -> FileTests:
    cases = cases_of(file.cases, path, environment, warn)
    worlds = read_worlds(file.worlds, path, environment)
    keys, documents = read_scenarios(file.scenarios, path)
    if not (cases or keys or documents):
        raise Invalid(str(path), "There is nothing to run. Give cases, scenarios or both.")
    if len(cases) > MAX_CASES:
        raise Invalid(f"{path}, cases", f"A run can have at most {MAX_CASES:,} cases.")
    policy_keys, policies = read_policies(file.policies, path)
    with within(path):
        evaluate, evaluators = _evaluation(file.evaluate)
    return FileTests(
        cases=cases,
        worlds=worlds,
        all_scenarios="all" in keys,
        scenario_keys=tuple(key for key in keys if "all" not in keys or key not in ("all", *KEYS)),
        scenarios=documents,
        policies=policies,
        policy_keys=policy_keys,
        evaluate=evaluate,
        evaluators=evaluators,
    )


def _evaluation(written: object) -> tuple[bool, list[str]]:
    if isinstance(written, bool):
        return written, []
    if not isinstance(written, dict):
        raise Invalid("evaluate", "must be true, false, or a choice such as {evaluators: [checks, comparison]}.")
    slugs = Annotated[list[str], Meta(min_length=1, max_length=MAX_EVALUATORS)]
    return True, Fields(written, "evaluate", ["evaluators"]).get("evaluators", slugs)


def read_worlds_and_scenarios(
    path: Path, environment: Mapping[str, str]
) -> tuple[tuple[Written, ...], tuple[str, ...], tuple[Written, ...]]:
    """A CI file's worlds, its scenarios' keys and its own scenarios. The agent and the cases are not read."""
    with within(path):
        file = Fields(load(path)[0], "", File.__struct_fields__)
    worlds = read_worlds(file.get("worlds", default=[]), path, environment)
    return worlds, *read_scenarios(file.get("scenarios", default=[]), path)


@contextmanager
def placing_in(path: Path, asked: FileTests) -> Iterator[None]:
    """Gives a use case's refusal of a world, a scenario or a key the file that it was written in."""
    try:
        with placing(asked.worlds, asked.scenarios):
            yield
    except Invalid as error:
        if error.field not in _KEYS_IN:
            raise
        raise load(path)[1].placed(Invalid(_KEYS_IN[error.field], error.problem)) from None
