"""The part of a world's state that a path can reach, so that a check on a few records does not read them all."""

from collections.abc import Mapping

from domain.checks.selections import record_selector
from domain.common.json_paths import parse_locator
from domain.sandboxes.calls import Record
from domain.sandboxes.state import State


def table_of(path: str) -> str | None:
    """The one table that the path reads. None if it may read any."""
    return None if record_selector(path) is None else parse_locator(path).first_key


def reached_by(path: str, state: State) -> Mapping[str, Mapping[str, Record]]:
    """A state in which the path finds just what it finds in the whole."""
    selector, table = record_selector(path), table_of(path)
    if table is None or selector is None or table not in state.table_names:
        return state.whole()
    return {table: state.selected(table, selector) if selector else state.table(table)}
