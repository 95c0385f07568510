"""`worlds`: the user's own, from files."""

from collections.abc import Mapping
from pathlib import Path

from domain.common.errors import Invalid
from infrastructure.files.sources import Written, files_matching, within


def read_worlds(written: object, source: Path, environment: Mapping[str, str]) -> tuple[Written, ...]:
    listed = isinstance(written, list)
    files: dict[Path, Path] = {}
    with within(source):
        for index, entry in enumerate(written if isinstance(written, list) else [written]):
            place = f"worlds[{index}]" if listed else "worlds"
            if not isinstance(entry, str):
                raise Invalid(place, "must be the path of a world file, or a glob.")
            files |= {file.resolve(): file for file in files_matching(entry, source.parent, place)}
    if not files:
        return ()
    from infrastructure.files.world_files import read_world_file  # Slow to import.

    return tuple(read_world_file(file, environment) for file in files.values())
