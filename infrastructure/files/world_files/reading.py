"""From a world file to the document that `parse_world` takes, in which the tables and the code are written out."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath
from typing import Any

from domain.common.errors import Invalid
from domain.common.fields import place_of
from domain.sandboxes.custom.parsing import MAX_WORLD_BYTES
from infrastructure.files.case_files.documents import Document
from infrastructure.files.case_files.files import decode
from infrastructure.files.sources import Written, head_of, within
from infrastructure.files.world_files.forwarding import fill_forwarding
from infrastructure.files.world_files.tables import read_table

_TOO_LARGE = f"A world's files can have at most {MAX_WORLD_BYTES >> 20} MB in all."


class WorldFile(Written):
    code_path: str | None = None
    """Where the code is, if it has a file of its own."""

    def placed(self, error: Invalid) -> Invalid:
        pattern = rf"{re.escape(str(self.get('code_file')))}(, line \d+)?: (.*)"
        if self.code_path and error.field == "code" and (found := re.fullmatch(pattern, error.problem, re.DOTALL)):
            return Invalid(self.code_path + (found[1] or ""), found[2])
        return super().placed(error)


def read_world_file(path: Path, environment: Mapping[str, str]) -> WorldFile:
    """Raises only `Invalid`, which names the file and the line. It runs no code, and leaves the rest to be checked."""
    with within(path):
        data = head_of(path, MAX_WORLD_BYTES)
    return read_world(str(path), data, lambda name: head_of(path.parent / name, MAX_WORLD_BYTES), environment)


def read_world(name: str, data: bytes, beside: Callable[[str], bytes], environment: Mapping[str, str]) -> WorldFile:
    """`beside` gives the bytes of a file that the world names, or raises `Invalid` with the reason why it cannot."""
    if len(data) > MAX_WORLD_BYTES:
        raise Invalid(name, _TOO_LARGE)
    source = Document(name, decode(data, name))
    written = source.data_value(MAX_WORLD_BYTES)
    if not isinstance(written, dict):
        raise Invalid(name, "A world must be a mapping, with a key, and code or tools.")
    world, folder = WorldFile(written, source), PurePath(name).parent
    with world.placing():
        files = _named_files(world, beside, MAX_WORLD_BYTES - len(data))
        fill_forwarding(world, environment)
    if "code" in files:
        world.code_path = str(folder / world["code"])
        world["code_file"] = PurePath(world["code"]).name
        world["code"] = decode(files["code"], world.code_path)
    for table, file in _table_files(world).items():
        world["state"][table] = read_table(str(folder / file), files[place_of("state", table)])
    return world


def _table_files(world: Mapping[str, Any]) -> dict[str, str]:
    tables = world["state"] if isinstance(world.get("state"), dict) else {}
    return {table: file for table, file in tables.items() if isinstance(file, str)}


def _named_files(world: Mapping[str, Any], beside: Callable[[str], bytes], room: int) -> dict[str, bytes]:
    """By the place that names each. All are read before any is parsed, so a world that is too large fails at once."""
    names = {place_of("state", table): file for table, file in _table_files(world).items()}
    if isinstance(code := world.get("code"), str) and code and "\n" not in code:
        names["code"] = code
    files = {}
    for place, name in names.items():
        if not name.isprintable():
            raise Invalid(place, "must be the path of a file.")
        try:
            files[place] = beside(name)
        except Invalid as error:
            raise Invalid(place, f"The file '{name[:200]}' cannot be read. {error.problem}") from None
        if (room := room - len(files[place])) < 0:
            raise Invalid(place, _TOO_LARGE)
    return files
