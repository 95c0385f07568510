"""testigo compare, export and import. Like `run`, they work here or on the server that TESTIGO_URL names."""

import os
import re
import sys
from pathlib import Path
from typing import NoReturn

import click

from interface.cli.options import OUTPUT, RUN, json_option, lang_option, project_option
from interface.cli.output import plain, print_json, progress, write_whole

_BEFORE_A_PAIR = re.compile(r",(?=[a-z][a-zA-Z_-]*=)")
_FORMATS = {".json": "json", ".csv": "csv", ".pdf": "pdf", ".xml": "junit", ".html": "html"}


@click.command()
@click.argument("base", type=RUN)
@click.argument("head", type=RUN)
@project_option
@json_option
def compare(base: str, head: str, project_id: str | None, as_json: bool) -> None:
    """Show what changed between two runs, each given by id or number."""
    from interface.cli.results import print_comparison
    from interface.client.backend import open_backend

    with open_backend(project_id) as backend:
        comparison = backend.compare(backend.find(base).test_run_id, backend.find(head).test_run_id)
    (print_json if as_json else print_comparison)(comparison)


@click.command()
@click.argument("run", type=RUN)
@click.option("--format", type=click.Choice(list(_FORMATS.values())), help="By default, from --out's suffix, or JSON.")
@click.option("-o", "--out", "--output", type=OUTPUT, help="By default, standard output.")
@lang_option
@project_option
def export(run: str, format: str | None, out: Path | None, lang: str, project_id: str | None) -> None:
    """Write the report of a run, given by id or number."""
    from interface.client.backend import open_backend

    format = format or _FORMATS.get(out.suffix.lower() if out else "", "json")
    with open_backend(project_id) as backend:
        content = backend.export(backend.find(run).test_run_id, format, lang)
    if out:
        write_whole(out, [content])
    else:
        sys.stdout.buffer.write(content)


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--map",
    "pairs",
    multiple=True,
    metavar="PART=FIELD",
    help="For a data set: which field is which, as in --map input=question --map expected_output=answer.",
)
@project_option
@json_option
def import_file(file: Path, pairs: tuple[str, ...], project_id: str | None, as_json: bool) -> None:
    """Add a world, scenarios, or the cases of a CSV, TSV, XLSX, JSON, JSON Lines or YAML file to the project.

    A world or a scenario replaces the one that has its key. A file with a bad row adds nothing. Exits 1 if the file is
    valid but the service refuses a row.
    """
    from infrastructure.files.importing import worlds_and_scenarios_in
    from infrastructure.files.sources import placing
    from interface.client.backend import open_backend

    worlds, scenarios = ([], []) if pairs else worlds_and_scenarios_in(file, os.environ)
    if not (worlds or scenarios):
        _import_cases(file, _mapping(pairs), project_id, as_json)
    with open_backend(project_id) as backend, placing(worlds, scenarios):
        imported = backend.add_documents(worlds, scenarios)
    if as_json:
        print_json(imported)
        return
    for world in imported.worlds:
        click.echo(f"The world {world.key} is at version {world.version}.")
    for scenario in imported.scenarios:
        click.echo(f"The scenario {scenario.template_key} is at version {scenario.version}.")


def _mapping(pairs: tuple[str, ...]) -> dict[str, str]:
    """An option may hold several pairs, with commas between them."""
    mapping = {}
    for pair in (each for option in pairs for each in _BEFORE_A_PAIR.split(option)):
        part, equals, field = pair.partition("=")
        if not equals or part.strip() in mapping:
            raise click.BadParameter("Give each part once, as PART=FIELD, such as input=question.", param_hint="--map")
        mapping[part.strip()] = field
    return mapping


def _import_cases(file: Path, mapping: dict[str, str], project_id: str | None, as_json: bool) -> NoReturn:
    from domain.cases.imports import MAX_ITEMS
    from domain.common.wording import counted
    from infrastructure.files.case_files import read_cases
    from infrastructure.files.case_files.mappings import parse_mapping
    from interface.client.backend import open_backend

    warnings: list[str] = []
    rows = read_cases(file, warnings.append, parse_mapping(mapping, "--map") if mapping else None)
    ids: list[str] = []
    errors: list[str] = []
    with open_backend(project_id) as backend, progress("Cases", len(rows)) as report:
        for start in range(0, len(rows), MAX_ITEMS):
            batch = rows[start : start + MAX_ITEMS]
            created, refused = backend.add_cases([row.given for row in batch])
            ids += created
            errors += [f"{batch[index].place}: {why}" for index, why in refused.items()]
            report(start + len(batch))
    if as_json:
        print_json({"created_ids": ids, "errors": errors, "warnings": warnings})
    else:
        click.echo("\n".join([f"Imported {counted(len(ids), 'case')}.", *map(plain, [*warnings, *errors])]))
    raise SystemExit(1 if errors else 0)
