"""Tells a world file and a scenario file from a case file."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from domain.common.errors import Invalid
from domain.sandboxes.custom.parsing import MAX_WORLD_BYTES
from infrastructure.files.case_files.documents import Document
from infrastructure.files.case_files.files import decode
from infrastructure.files.ci_file.scenarios import read_scenario_files
from infrastructure.files.sources import Written, head_of
from infrastructure.files.world_files import read_world_file

_OF_A_WORLD = {"code", "tools", "forward_mcp"}


def worlds_and_scenarios_in(path: Path, environment: Mapping[str, str]) -> tuple[list[Written], list[Written]]:
    """Both are empty for any other file. No case has a `key`."""
    fields = _first_fields(path)
    if fields & _OF_A_WORLD and "turns" not in fields:
        return [read_world_file(path, environment)], []
    return [], list(read_scenario_files([path])) if "key" in fields else []


def _first_fields(path: Path) -> set[str]:
    """Those of the file's mapping, or of the first one in its list. The case files' reader explains a bad file."""
    value = None
    if path.suffix.lower() in (".yaml", ".yml", ".json"):
        with suppress(Invalid):
            value = Document(path.name, decode(head_of(path, MAX_WORLD_BYTES), path.name)).data_value(MAX_WORLD_BYTES)
    first = value[0] if isinstance(value, list) and value else value
    return set(first) if isinstance(first, dict) else set()
