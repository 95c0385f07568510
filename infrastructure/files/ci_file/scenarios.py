"""`scenarios`: the project's by key, and the user's own from files."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import Fields
from domain.sandboxes.worlds import WORLDS
from infrastructure.files.check_code import with_check_code
from infrastructure.files.scenario_library import KEYS
from infrastructure.files.sources import Written, files_matching, load, within

_KEY = re.compile(r"[a-z][a-z0-9_]*")
_WORDS = re.compile(r"[\w -]*")


def read_scenarios(written: object, source: Path) -> tuple[tuple[str, ...], tuple[Written, ...]]:
    """The keys, which may include `all`, and the documents from files. Only the project knows if a key exists."""
    listed = isinstance(written, list)
    entries = written if isinstance(written, list) else [written]
    keys: dict[str, None] = {}
    files: dict[Path, Path] = {}
    with within(source):
        for index, entry in enumerate(entries):
            place = f"scenarios[{index}]" if listed else "scenarios"
            if not isinstance(entry, str):
                raise Invalid(place, "must be all, a scenario's key, or the path of a scenario file.")
            if _KEY.fullmatch(entry):
                keys[entry] = None
            elif _WORDS.fullmatch(entry):
                hint = did_you_mean(entry.lower(), ("all", *KEYS)) or f" The built-in ones are {', '.join(KEYS)}."
                raise Invalid(place, f"'{entry}' is not a scenario's key, nor a .yaml or .json file.{hint}")
            else:
                files |= {file.resolve(): file for file in files_matching(entry, source.parent, place)}
    return tuple(keys), read_scenario_files(files.values())


def read_scenario_files(files: Iterable[Path]) -> tuple[Written, ...]:
    documents: dict[str, Written] = {}
    for file in files:
        for document in _documents(file):
            if (twin := documents.setdefault(document["key"], document)) is not document:
                problem = f"'{twin['key']}' is also the key of a scenario in {twin.source.name}."
                raise document.placed(Invalid("key", problem))
    return tuple(documents.values())


def _documents(file: Path) -> Iterator[Written]:
    """One in a built-in world is checked here. Any other is left to the use case, which runs its world's code."""
    from domain.cases.scenario_parsing import parse_scenario

    with within(file):
        content, source = load(file)
        if content == []:
            raise Invalid("", "There is no scenario in the list.")
    for index, written in enumerate(content if isinstance(content, list) else [content]):
        fields = written if isinstance(written, dict) else {}
        document = Written(fields, source, f"[{index}]" if isinstance(content, list) else "")
        with document.placing():
            document.update(with_check_code(fields, file.parent))
            if isinstance(world := fields.get("world"), str) and world not in WORLDS:
                Fields(fields).get("key", str)
            else:
                parse_scenario(document if fields else written)
        yield document
