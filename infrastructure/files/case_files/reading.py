"""Reads the cases of a file, choosing the reader by its suffix."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from glob import glob
from pathlib import Path, PureWindowsPath

from domain.common.errors import Invalid
from infrastructure.files.case_files import objects
from infrastructure.files.case_files.data_sets import mapped_cases, with_advice
from infrastructure.files.case_files.delimited import delimited_table
from infrastructure.files.case_files.documents import Document
from infrastructure.files.case_files.files import (
    DELIMITED,
    RECORDS,
    WORKBOOKS,
    read_bytes,
    read_text,
    require_folder,
    suffix_of,
    text_of,
)
from infrastructure.files.case_files.mappings import FieldMapping
from infrastructure.files.case_files.names import REMARKS, Names, has_key
from infrastructure.files.case_files.promptfoo import Suite, read_test
from infrastructure.files.case_files.promptfoo_assertions import ABOUT_SIMILAR, SAME_MEANING
from infrastructure.files.case_files.promptfoo_prompts import read_prompts
from infrastructure.files.case_files.rows import CaseRow, RowOrError, Warn, gather, ignore_warning, quoted
from infrastructure.files.case_files.tables import table_cases
from infrastructure.files.check_code import with_check_code

_LISTS = ("cases", "items", "tests")
_WITHOUT_EFFECT = (
    *("$schema", "description", "metadata", "providers", "targets", "env", "outputPath", "sharing"),
    *("writeLatestResults", "evaluateOptions", "commandLineOptions", *REMARKS),
)
_TOP = Names(*_LISTS, "prompts", "defaultTest", *_WITHOUT_EFFECT)


def read_cases(path: Path, warn: Warn = ignore_warning, mapping: FieldMapping | None = None) -> list[CaseRow]:
    """Raises Invalid, with a line of text for each of the first 20 faults."""
    suffix_of(path)
    return _read(path.name, read_bytes(path), path.parent, warn, mapping)


def read_upload(
    name: str, data: bytes, warn: Warn = ignore_warning, mapping: FieldMapping | None = None
) -> list[CaseRow]:
    """As `read_cases`, for a file that was sent to the service. It has no folder, so it cannot name other files."""
    return _read(upload_name(name), data, None, warn, mapping)


def upload_name(name: str) -> str:
    return PureWindowsPath(name).name[-200:]  # A Windows path splits at both kinds of slash.


def _read(name: str, data: bytes, folder: Path | None, warn: Warn, mapping: FieldMapping | None) -> list[CaseRow]:
    if mapping:
        return gather(mapped_cases(name, data, mapping, warn), name)
    try:
        rows = gather(_file(name, data, folder, None, cache(warn)), name)  # The cache gives each warning once.
    except Invalid as fault:
        raise with_advice(fault, name, data) from None
    checks = (check for row in rows for turn in row.given["design"]["turns"] for check in turn["checks"])
    if any(check["type"] == "rubric" and check["value"].startswith(SAME_MEANING) for check in checks):
        warn(f"{name}: {ABOUT_SIMILAR}")
    return rows


def cases_in(document: object, source: Path, where: str, warn: Warn = ignore_warning) -> list[CaseRow]:
    """The cases in a list at the path `where` of the YAML file `source`. The file is read only for line numbers."""
    text = ""
    with suppress(Invalid):
        text = read_text(source)
    cases = _listed(document, Document(source.name, text), where, None, source.parent, cache(warn))
    return gather(cases, f"{source.name}, {where}")


def _file(name: str, data: bytes, folder: Path | None, suite: Suite | None, warn: Warn) -> Iterator[RowOrError]:
    """`suite` is given for a file that a promptfoo configuration names. Such a file names no other tests."""
    suffix = suffix_of(Path(name))
    if suffix in WORKBOOKS:
        from infrastructure.files.case_files.workbooks import workbook_tables  # Slow to import.

        for table in workbook_tables(data, name, any_header=bool(suite), warn=warn):
            yield from table_cases(table, suite, folder)
        return
    document = Document(name, text_of(data, name))
    if suffix in DELIMITED:
        yield from table_cases(delimited_table(document.text, name, any_header=bool(suite)), suite, folder)
    elif suffix in RECORDS:
        for record in document.records():
            try:
                yield _case(record.json_value(), record, "", suite, folder, warn)
            except Invalid as fault:
                yield fault
    else:
        value = document.json_value() if suffix == ".json" else document.yaml_value()
        if has_key(value, ("input", "turns", "user", "design", "vars", "assert")):
            yield _case(value, document, "", suite, folder, warn)
        elif isinstance(value, dict) and not suite:
            yield from _configured(value, document, folder, warn)
        elif value is not None:
            yield from _listed(value, document, "", suite, folder, warn)


def _configured(value: object, document: Document, folder: Path | None, warn: Warn) -> Iterator[RowOrError]:
    try:
        top = _TOP.fields(value, "").values
        keys = [key for key in _LISTS if key in top]
        if len(keys) != 1:
            raise Invalid("", "The cases go in one list, under `cases`, `items` or `tests`.")
        default = read_test(top.get("defaultTest", {}), "defaultTest", folder)
        prompts = read_prompts(top["prompts"], folder) if "prompts" in top else {}
    except Invalid as fault:
        raise document.placed(fault) from None
    labelled = len(prompts) > 1
    suites = [Suite(prompt, default, folder, label if labelled else None, warn) for label, prompt in prompts.items()]
    is_shared = bool(top.keys() & {"prompts", "defaultTest"})
    for suite in suites or [Suite(None, default, folder, warn=warn)]:
        yield from _entries(top[keys[0]], keys[0], document, suite, is_shared, warn)


def _entries(
    entries: object, key: str, document: Document, suite: Suite, is_shared: bool, warn: Warn
) -> Iterator[RowOrError]:
    folder = suite.folder
    for index, entry in enumerate(entries if isinstance(entries, list) else [entries]):
        path = f"{key}[{index}]" if isinstance(entries, list) else key
        if key != "tests" or not isinstance(entry, str):
            yield _case(entry, document, path, suite if is_shared else None, folder, warn)
            continue
        name = entry.removeprefix("file://")
        is_pattern = "*" in name and "\0" not in name
        files = sorted(glob(name, root_dir=require_folder(folder), recursive=True)) if is_pattern else [name]  # noqa: PTH207
        if not files or "://" in name:
            yield document.placed(Invalid(path, f"{quoted(entry)} names no local file."))
            continue
        for file in files:
            outcome = None
            named = require_folder(folder) / file
            suffix_of(named)
            for outcome in _file(named.name, read_bytes(named), folder, suite, warn):
                yield outcome
            if outcome is None:
                yield Invalid(file, "There are no cases.")


def _listed(
    entries: object, document: Document, path: str, suite: Suite | None, folder: Path | None, warn: Warn
) -> Iterator[RowOrError]:
    if not isinstance(entries, list):
        raise document.placed(Invalid(path, "must be a list of cases."))
    for index, entry in enumerate(entries):
        yield _case(entry, document, f"{path}[{index}]", suite, folder, warn)


def _case(
    entry: object, document: Document, path: str, suite: Suite | None, folder: Path | None, warn: Warn
) -> RowOrError:
    is_test = suite or has_key(entry, ("vars",))
    try:
        entry = entry if is_test else with_check_code(entry, folder, path)
        suite = suite or Suite(folder=folder, warn=warn)
        given = suite.case_of(entry, path) if is_test else objects.case_of(entry, path)
    except Invalid as fault:
        return document.placed(fault)
    return CaseRow(document.place(path), given)
