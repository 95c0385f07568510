"""testigo check"""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from application.ports.agents import Target
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.cases.scenario_parsing import parse_scenario
from domain.common import clock
from domain.common.errors import Invalid
from domain.common.wording import counted, listed
from domain.generation.checking.report import ScenarioCheck, check_scenario
from domain.sandboxes.custom.parsing import parse_world
from domain.sandboxes.custom.running import ToolFailed
from domain.sandboxes.custom.upstreams import MCP, ListedTool
from domain.sandboxes.custom.world import CustomWorld
from domain.sandboxes.world import World
from domain.sandboxes.worlds import world_named
from infrastructure.files.ci_file import read_worlds_and_scenarios
from infrastructure.files.scenario_library import built_in_scenarios
from infrastructure.files.sources import Written
from infrastructure.worlds.monty import MontyInterpreter
from interface.cli.options import json_option
from interface.cli.output import plain, print_json
from interface.views.checking import check_report

_OWNER = "local"


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path), default="testigo.yaml")
@json_option
def check(file: Path, as_json: bool) -> None:
    """Test the scenarios of FILE with scripted right and wrong agents. No real agent is called.

    Exits 1 if a solution fails or a wrong agent passes with another end state, and 2 on a bad file.
    """
    world_documents, keys, documents = read_worlds_and_scenarios(file, os.environ)
    if not keys and not documents:
        raise Invalid(str(file), "There is nothing to check, because it has no scenarios.")
    with closing(MontyInterpreter()) as interpreter:
        worlds = _worlds(world_documents, interpreter)
        definitions = [each for each in built_in_scenarios() if "all" in keys or each.key in keys] if keys else []
        for document in documents:
            with document.placing():
                definitions.append(parse_scenario(document, worlds=worlds))
        now = int(clock.now().timestamp())
        checks = [
            check_scenario(worlds[each.world] if each.world in worlds else world_named(each.world), each, now)
            for each in definitions
        ]
    report = check_report(checks)
    if as_json:
        print_json(report)
    else:
        for line in _lines(checks):
            click.echo(plain(line))
    raise SystemExit(0 if report.ok else 1)


def _worlds(documents: Sequence[Written], interpreter: MontyInterpreter) -> dict[str, World]:
    worlds: dict[str, World] = {}
    for document in documents:
        with document.placing():
            parsed = parse_world(document, _list_tools)
            if (key := parsed.definition.key) in worlds:
                raise Invalid("key", f"'{key}' is also the key of an earlier world.")
            if parsed.definition.code:
                interpreter.load(_OWNER, parsed.definition)
        worlds[key] = CustomWorld(parsed.definition, parsed.tables, partial(interpreter.run, _OWNER))
    return worlds


def _list_tools(request: ConnectionConfig) -> Sequence[ListedTool]:
    """Only its server knows the tools of `forward_mcp`. None of them is called."""
    from infrastructure.worlds.upstreams import NetworkUpstreams

    try:
        return NetworkUpstreams().list_tools(Target(Protocol.HTTP, request, allow_private=True))
    except ToolFailed as failure:
        raise Invalid(MCP, f"its tools could not be listed. {failure}") from None


def _lines(checks: Sequence[ScenarioCheck]) -> Iterator[str]:
    """The worst comes last, where a terminal leaves it in view."""
    sections = {
        "These have no solution, so only an agent that does nothing was played:": [
            each.key for each in checks if each.solved is None
        ],
        "These pass for an agent that does nothing:": [
            each.key + (" (if it says the right thing)" if each.needs_reply else "")
            for each in checks
            if each.passes_idle
        ],
        "These wrong agents pass, but differ only in what is ignored or in a write that changes no record:": [
            f"{each.key}: {agent.description}" + (f" ({listed(agent.differences)})" if agent.differences else "")
            for each in checks
            for agent in each.tolerated
        ],
        "The world's code fails on these calls, which would make an attempt inconclusive:": [
            f"{each.key}: {failure}" for each in checks for failure in each.world_failures
        ],
        "These must be corrected:": [f"{each.key}: {problem}" for each in checks for problem in each.problems],
    }
    for heading, entries in sections.items():
        if entries:
            yield from (heading, *(f"  {entry}" for entry in entries), "")
    failed, idle = sum(not each.ok for each in checks), [each.needs_reply for each in checks if each.passes_idle]
    yield (
        f"{'FAIL' if failed else 'OK'}: {counted(len(checks), 'scenario')}, "
        f"{counted(sum(each.wrong_agents for each in checks), 'wrong agent')} played. "
        f"To correct: {failed}. Passed by doing nothing: {idle.count(False)}"
        f"{f', and {sum(idle)} more with the right reply' if any(idle) else ''}. "
        f"Without a solution: {sum(each.solved is None for each in checks)}."
    )
