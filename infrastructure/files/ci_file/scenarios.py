"""`scenarios`: built-in ones by key, and the user's own from files."""

import re
from collections.abc import Iterator
from glob import glob
from os.path import isfile
from pathlib import Path
from typing import Any

from domain.common.errors import Invalid, did_you_mean
from infrastructure.files.ci_file.files import load, within
from infrastructure.files.scenario_library import KEYS

_KEY = re.compile(r"[\w -]*")


def read_scenarios(written: object, source: Path) -> tuple[tuple[str, ...], tuple[dict[str, Any], ...]]:
    """The keys of the built-in scenarios, which may include `all`, and the documents of the user's own."""
    listed = isinstance(written, list)
    entries = written if isinstance(written, list) else [written]
    keys: dict[str, None] = {}
    files: dict[Path, Path] = {}
    with within(source):
        for index, entry in enumerate(entries):
            place = f"scenarios[{index}]" if listed else "scenarios"
            if not isinstance(entry, str):
                raise Invalid(place, "must be all, a scenario's key, or the path of a scenario file.")
            if entry in ("all", *KEYS):
                keys[entry] = None
            elif _KEY.fullmatch(entry):
                hint = did_you_mean(entry.lower(), ("all", *KEYS)) or f" The keys are {', '.join(KEYS)}."
                raise Invalid(place, f"'{entry}' is not a built-in scenario, nor a .yaml or .json file.{hint}")
            else:
                files |= {file.resolve(): file for file in _matches(entry, source.parent, place)}
    documents: dict[str, dict[str, Any]] = {}
    origins: dict[str, Path] = {}
    for file in files.values():
        with within(file):
            for place, document in _documents(file):
                if (key := document["key"]) in origins:
                    raise Invalid(f"{place}key", f"'{key}' is also the key of a scenario in {origins[key]}.")
                documents[key], origins[key] = document, file
    return tuple(keys), tuple(documents.values())


def _matches(pattern: str, folder: Path, place: str) -> list[Path]:
    # Path.glob takes no absolute pattern, and Path.is_file raises for a name that is too long.
    is_name = "\0" in pattern or isfile(folder / pattern)  # noqa: PTH113
    names = [pattern] if is_name else glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
    if files := sorted(folder / name for name in names if (folder / name).is_file()):
        return files
    raise Invalid(place, f"No file matches {folder / pattern}.")


def _documents(file: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    from domain.cases.scenario_parsing import parse_scenario

    content: Any = load(file)
    if content == []:
        raise Invalid("", "There is no scenario in the list.")
    for index, document in enumerate(content if isinstance(content, list) else [content]):
        place = f"[{index}]." if isinstance(content, list) else ""
        try:
            parse_scenario(document)
        except Invalid as error:
            raise Invalid((place + error.field).removesuffix("."), error.problem) from None
        yield place, document
