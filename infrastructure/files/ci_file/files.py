"""Loading a YAML file, and saying which file a refusal is about."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from domain.common.errors import Invalid
from infrastructure.files.yaml_files import MAX_BYTES, read_yaml_with_checks


def load(path: Path) -> object:
    try:
        with path.open("rb") as file:
            return read_yaml_with_checks(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise Invalid("", f"{error.strerror}.") from None


@contextmanager
def within(path: Path) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise Invalid(f"{path}, {error.field}" if error.field else str(path), error.problem) from None
