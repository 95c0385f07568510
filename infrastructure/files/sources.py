"""Loading a YAML file, and saying which file and line a refusal is about."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from glob import glob
from os.path import isfile
from pathlib import Path
from typing import Any

from domain.common.errors import Invalid
from domain.common.fields import place_of
from infrastructure.files.case_files.documents import Document
from infrastructure.files.yaml_files import MAX_BYTES, read_yaml_with_checks

_LISTED = re.compile(r"(worlds|scenarios)\[(\d+)\]\.?(.*)", re.DOTALL)


class Written(dict[str, Any]):
    """A world or a scenario that knows where it was written. `place` is its index, if its file holds a list."""

    def __init__(self, values: Mapping[str, Any], source: Document, place: str = "") -> None:
        super().__init__(values)
        self.source, self.place = source, place

    def placed(self, error: Invalid) -> Invalid:
        """Adds the file and the line to a refusal of this document."""
        return self.source.placed(Invalid(place_of(self.place, error.field).removesuffix("."), error.problem))

    @contextmanager
    def placing(self) -> Iterator[None]:
        try:
            yield
        except Invalid as error:
            raise self.placed(error) from None


@contextmanager
def placing(worlds: Sequence[Mapping[str, Any]], scenarios: Sequence[Mapping[str, Any]]) -> Iterator[None]:
    """Gives a refusal of `worlds[1]` or `scenarios[3]` the file and the line that the document came from."""
    try:
        yield
    except Invalid as error:
        if listed := _LISTED.fullmatch(error.field):
            documents = {"worlds": worlds, "scenarios": scenarios}[listed[1]]
            if isinstance(document := dict(enumerate(documents)).get(int(listed[2])), Written):
                raise document.placed(Invalid(listed[3], error.problem)) from None
        raise


def head_of(path: Path, limit: int) -> bytes:
    """Reads one byte more than the limit at most, which is enough to refuse the file."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Invalid("", f"{error.strerror}.") from None


def load(path: Path) -> tuple[object, Document]:
    """The value of a YAML file that may hold checks, and its text."""
    data = head_of(path, MAX_BYTES)
    return read_yaml_with_checks(data), Document(str(path), data.decode(errors="replace"))


def files_matching(pattern: str, folder: Path, place: str) -> list[Path]:
    # Path.glob takes no absolute pattern, and Path.is_file raises for a name that is too long.
    is_name = "\0" in pattern or isfile(folder / pattern)  # noqa: PTH113
    names = [pattern] if is_name else glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
    if files := sorted(folder / name for name in names if (folder / name).is_file()):
        return files
    raise Invalid(place, f"No file matches {folder / pattern}.")


@contextmanager
def within(path: Path | str) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise Invalid(f"{path}, {error.field}" if error.field else str(path), error.problem) from None
