"""Printing. What users and agents wrote is never read as markup or as a terminal's control codes."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import click
import msgspec


def plain(text: object) -> str:
    """Returns the text on one line, with unprintable characters escaped."""
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in str(text))


def print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def print_fields(view: object, as_json: bool) -> None:
    if as_json:
        print_json(view)
    else:
        print_table((), list(_flat(msgspec.to_builtins(view))))


def print_list(views: Sequence[object], as_json: bool, columns: Sequence[str]) -> None:
    if as_json:
        print_json(views)
    else:
        print_table(columns, [[row[name] for name in columns] for row in msgspec.to_builtins(views)])


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [[plain("-" if cell is None else cell) for cell in row] for row in (header, *rows) if row]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


def write_whole(file: Path, pieces: Iterable[bytes]) -> None:
    """Replaces the file atomically, so a failure halfway leaves its old content."""
    draft = file.with_name(f"{file.name}.part")
    try:
        with draft.open("wb") as out:
            out.writelines(pieces)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that reports progress: as a bar on a terminal, and elsewhere as a line for each quarter."""
    if sys.stderr.isatty():
        with click.progressbar(length=total, label=plain(title), show_pos=True, file=sys.stderr) as bar:
            yield lambda done: bar.update(done - bar.pos)
        return
    reported = 0

    def report(done: int) -> None:
        nonlocal reported
        if (quarters := 4 * done // max(total, 1)) > reported:
            reported = quarters
            click.echo(f"{plain(title)}: {done}/{total}", err=True)

    yield report


def _flat(fields: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, ", ".join(map(str, value)) if isinstance(value, list) else value
