"""A case file that was sent to the service. It is read from memory, and can name no file of the server's."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PureWindowsPath
from typing import NoReturn, cast

from domain.common.errors import Invalid
from infrastructure.files.case_files.reading import read_cases
from infrastructure.files.case_files.rows import CaseRow, Warn, unheard


def read_upload(name: str, data: bytes, warn: Warn = unheard) -> list[CaseRow]:
    """As `read_cases`. The reader is given no real path, so it has none from which to reach another."""
    named = PureWindowsPath(name)  # It takes both kinds of slash.
    return read_cases(cast(Path, _Upload(named.name[-200:], named.suffix, data)), warn)


class _NoFolder:
    def _refuse(self, *_: object) -> NoReturn:
        raise Invalid("", "An uploaded file cannot name other files. Put its prompt and its tests in the file itself.")

    __truediv__ = __fspath__ = _refuse


@dataclass(frozen=True, repr=False)
class _Upload:
    name: str
    suffix: str
    data: bytes
    parent = _NoFolder()

    def open(self, mode: str) -> BytesIO:
        return BytesIO(self.data)
