"""Reads the cases of a file, choosing the reader by its suffix."""

from collections.abc import Iterator
from contextlib import suppress
from glob import glob
from pathlib import Path, PureWindowsPath

from domain.common.errors import Invalid
from infrastructure.files.case_files import objects
from infrastructure.files.case_files.delimited import delimited_table
from infrastructure.files.case_files.documents import Document
from infrastructure.files.case_files.files import decode, read_bytes, read_text, refuse_code_fence, require_folder
from infrastructure.files.case_files.names import REMARKS, Names, has_key
from infrastructure.files.case_files.promptfoo import Suite, read_prompt, read_test
from infrastructure.files.case_files.rows import CaseRow, RowOrError, Warn, gather, ignore_warning, quoted
from infrastructure.files.case_files.tables import table_cases

_DELIMITED, _WORKBOOKS, _RECORDS = (".csv", ".tsv", ".txt"), (".xlsx", ".xlsm"), (".jsonl", ".ndjson")
_FORMATS = (*_DELIMITED, *_WORKBOOKS, ".json", *_RECORDS, ".yaml", ".yml")
_LISTS = ("cases", "items", "tests")
_WITHOUT_EFFECT = (
    *("$schema", "description", "metadata", "providers", "targets", "env", "outputPath", "sharing"),
    *("writeLatestResults", "evaluateOptions", "commandLineOptions", *REMARKS),
)
_TOP = Names(*_LISTS, "prompts", "defaultTest", *_WITHOUT_EFFECT)


def read_cases(path: Path, warn: Warn = ignore_warning) -> list[CaseRow]:
    """Raises Invalid, with a line of text for each of the first 20 faults."""
    return gather(_file(path, None, warn), path.name)


def read_upload(name: str, data: bytes, warn: Warn = ignore_warning) -> list[CaseRow]:
    """As `read_cases`, for a file that was sent to the service. It has no folder, so it cannot name other files."""
    path = Path(PureWindowsPath(name).name[-200:])  # A Windows path splits at both kinds of slash.
    return gather(_file(path, None, warn, data), path.name)


def cases_in(document: object, source: Path, where: str) -> list[CaseRow]:
    """The cases in a list at the path `where` of the YAML file `source`. The file is read only for line numbers."""
    text = ""
    with suppress(Invalid):
        text = read_text(source)
    return gather(_listed(document, Document(source.name, text), where, None), f"{source.name}, {where}")


def _file(path: Path, suite: Suite | None, warn: Warn, upload: bytes | None = None) -> Iterator[RowOrError]:
    """`suite` is given for a file that a promptfoo configuration names. Such a file names no others."""
    suffix = path.suffix.lower()
    if suffix not in _FORMATS:
        raise Invalid(path.name, f"The name of a case file ends in one of {', '.join(_FORMATS)}.")
    data, folder = (read_bytes(path), path.parent) if upload is None else (upload, None)
    if suffix in _WORKBOOKS:
        from infrastructure.files.case_files.workbooks import workbook_tables  # Slow to import.

        for table in workbook_tables(data, path.name, any_header=bool(suite), warn=warn):
            yield from table_cases(table, suite)
        return
    document = Document(path.name, decode(data, path.name))
    if not document.text.strip():
        raise Invalid(path.name, "The file is empty.")
    refuse_code_fence(document.text, path.name)
    if suffix in _DELIMITED:
        yield from table_cases(delimited_table(document.text, path.name, any_header=bool(suite)), suite)
    elif suffix in _RECORDS:
        for record in document.records():
            try:
                yield _case(record.json_value(), record, "", suite)
            except Invalid as fault:
                yield fault
    else:
        value = document.json_value() if suffix == ".json" else document.yaml_value()
        if has_key(value, ("input", "turns", "design", "vars", "assert")):
            yield _case(value, document, "", suite)
        elif isinstance(value, dict) and not suite:
            yield from _configured(value, document, folder, warn)
        elif value is not None:
            yield from _listed(value, document, "", suite)


def _configured(value: object, document: Document, folder: Path | None, warn: Warn) -> Iterator[RowOrError]:
    try:
        top = _TOP.fields(value, "").values
        keys = [key for key in _LISTS if key in top]
        if len(keys) != 1:
            raise Invalid("", "The cases go in one list, under `cases`, `items` or `tests`.")
        prompt = read_prompt(top["prompts"], folder) if "prompts" in top else None
        suite = Suite(prompt, read_test(top.get("defaultTest", {}), "defaultTest"))
    except Invalid as fault:
        raise document.placed(fault) from None
    key, entries = keys[0], top[keys[0]]
    shared = suite if top.keys() & {"prompts", "defaultTest"} else None
    for index, entry in enumerate(entries if isinstance(entries, list) else [entries]):
        path = f"{key}[{index}]" if isinstance(entries, list) else key
        if key != "tests" or not isinstance(entry, str):
            yield _case(entry, document, path, shared)
            continue
        name = entry.removeprefix("file://")
        is_pattern = "*" in name and "\0" not in name
        files = sorted(glob(name, root_dir=require_folder(folder), recursive=True)) if is_pattern else [name]  # noqa: PTH207
        if not files or "://" in name:
            yield document.placed(Invalid(path, f"{quoted(entry)} names no local file."))
            continue
        for file in files:
            outcome = None
            for outcome in _file(require_folder(folder) / file, suite, warn):
                yield outcome
            if outcome is None:
                yield Invalid(file, "There are no cases.")


def _listed(entries: object, document: Document, path: str, suite: Suite | None) -> Iterator[RowOrError]:
    if not isinstance(entries, list):
        raise document.placed(Invalid(path, "must be a list of cases."))
    for index, entry in enumerate(entries):
        yield _case(entry, document, f"{path}[{index}]", suite)


def _case(entry: object, document: Document, path: str, suite: Suite | None) -> RowOrError:
    is_test = suite or has_key(entry, ("vars",))
    try:
        given = (suite or Suite()).case_of(entry, path) if is_test else objects.case_of(entry, path)
    except Invalid as fault:
        return document.placed(fault)
    return CaseRow(document.place(path), given)
