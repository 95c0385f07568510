"""The options of `testigo run` that choose cases, and the listing of a file's cases."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from domain.common.errors import Invalid
from interface.cli.options import NAME
from interface.cli.output import print_json, print_table

if TYPE_CHECKING:
    from domain.cases.selection import Selection

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_OPTIONS = (
    click.option("--only", type=NAME, multiple=True, metavar="TEXT", help="Run the cases with this in their name."),
    click.option("--tag", "tags", type=NAME, multiple=True, metavar="T", help="Run the cases that have this tag."),
    click.option("--case", "ids", multiple=True, metavar="ID", help="Run the case that --list shows with this id."),
    click.option("--cases-from", type=_FILE, help="Run the cases whose ids this file has, as a JSON list."),
    click.option("--list", "only_lists", is_flag=True, help="List the cases, and run nothing."),
    click.option("--set", "replaced", multiple=True, metavar="KEY=VALUE", help="Replace a top-level key of FILE."),
)


def choosing_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def selection_of(only: Sequence[str], tags: Sequence[str], ids: Sequence[str], cases_from: Path | None) -> "Selection":
    from domain.cases.selection import MAX_VALUES, Selection

    if max(len(only), len(tags)) > MAX_VALUES:
        raise Invalid("--only and --tag", f"Give each at most {MAX_VALUES} times.")
    if not all(id == id.encode(errors="replace").decode() for id in ids):
        raise Invalid("--case", "An id must be valid UTF-8.")
    return Selection(texts=only, tags=tags, ids=(*ids, *(_ids_in(cases_from) if cases_from else ())))


def print_listing(file: Path, replaced: Sequence[str], selection: "Selection", as_json: bool) -> None:
    from infrastructure.files.ci_file import agent_labels
    from infrastructure.files.ci_file.listing import list_ci_file

    agents = [label for label in agent_labels(file, os.environ, replaced) if label]
    cases = selection.among(list_ci_file(file, replaced))
    if as_json:
        print_json({"agents": agents, "cases": cases})
    else:
        rows = [(each.id, each.name if each.key else "", ", ".join(each.tags)) for each in cases]
        print_table(("Id", "Name", "Tags"), rows)


def _ids_in(file: Path) -> list[str]:
    """An empty list is refused, since it would choose every case."""
    from domain.runs.run import MAX_CASES
    from infrastructure.files.sources import head_of, within

    limit = MAX_CASES * 1024
    with within(file):
        if len(data := head_of(file, limit)) > limit:
            raise Invalid("", f"It is larger than {limit:,} bytes.")
        try:
            ids = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=list[str])
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Invalid("", f"It must be a JSON list of ids, in UTF-8: {error}.") from None
        if not 1 <= len(ids) <= MAX_CASES:
            raise Invalid("", f"It must list from 1 to {MAX_CASES:,} ids.")
    return ids
