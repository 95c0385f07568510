"""The files that a promptfoo test names with `file://`. Only a client has a folder to read them from."""

from pathlib import Path

from domain.cases.design import MAX_TEXT
from domain.common.errors import Invalid
from domain.common.json_values import as_text
from infrastructure.files.case_files.documents import Document
from infrastructure.files.case_files.files import read_text, require_folder
from infrastructure.files.case_files.rows import quoted

_TEXT = (".txt", ".md", ".j2", ".json", ".csv", ".tsv", ".html", ".xml")
_YAML = (".yaml", ".yml")


def names_file(text: str) -> bool:
    return text.startswith(("file://", "package:"))


def text_in_file(reference: str, folder: Path | None) -> str:
    """YAML is given as JSON, as promptfoo gives it."""
    if reference.lower().endswith(_YAML):
        return as_text(value_in_file(reference, folder))
    return _document(reference, folder, _TEXT + _YAML).text.strip()


def value_in_file(reference: str, folder: Path | None) -> object:
    try:
        return _document(reference, folder, (".json", *_YAML)).data_value(10 * MAX_TEXT)
    except Invalid as error:
        raise ValueError(error.detail) from None


def _document(reference: str, folder: Path | None, suffixes: tuple[str, ...]) -> Document:
    try:
        file = require_folder(folder) / reference.removeprefix("file://")
        if reference.startswith("package:") or file.suffix.lower() not in suffixes:
            raise ValueError(f"{quoted(reference)} is not loaded: a file's name ends in {', '.join(suffixes)}.")
        return Document(file.name, read_text(file))
    except Invalid as error:
        raise ValueError(error.detail) from None
