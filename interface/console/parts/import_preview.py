"""The preview of an import. Nothing is stored for it: the file travels in the form until it is imported."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field
from typing import Any

from domain.checks.registry import Notation
from domain.common.errors import Invalid
from domain.common.wording import N_
from infrastructure.files.case_files import CaseRow
from infrastructure.files.case_files.columns import CHECK_TYPES, COLUMNS
from infrastructure.files.case_files.data_sets import is_data_set, survey
from infrastructure.files.case_files.mappings import FieldMapping, parse_mapping
from infrastructure.files.case_files.reading import read_upload
from interface.console.forms import Document, Field
from interface.console.parts.case_checks import check_names
from interface.web.problems import MAX_BODY_BYTES
from interface.wording.language import _

_ROOM_FOR_FIELDS = 100_000
_MAX_CHOICES = 300
_PICKED = {
    "input": N_("Message to the agent"),
    "expected_output": N_("Expected output"),
    "title": N_("Title"),
    "category": N_("Category"),
}
MAPPING_FIELDS = (*_PICKED, "rows", "no_header", "template", "check", "check_field", "separator")


@dataclass
class Preview:
    """A file as it would be imported with what has been picked."""

    pickers: list[Field] = field(default_factory=list)
    rows: list[CaseRow] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    samples: dict[str, str] = field(default_factory=dict)
    """A data set's fields, each with the first value that it has."""


def packed(data: bytes) -> str:
    text = urlsafe_b64encode(zlib.compress(data)).decode()
    if len(text) > MAX_BODY_BYTES - _ROOM_FOR_FIELDS:
        raise Invalid("file", _("This file is too large to preview. Split it, or use testigo import."))
    return text


def unpacked(text: str) -> bytes:
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(urlsafe_b64decode(text), MAX_BODY_BYTES)
        if unpacker.eof:
            return data
    except (ValueError, zlib.error):
        pass
    raise Invalid("file", _("The file did not arrive whole. Choose it again."))


def preview_of(name: str, data: bytes, picked: Document) -> Preview:
    preview = Preview()
    is_mapped = bool(picked.get("input") or picked.get("template"))
    try:
        mapping = parse_mapping(_mapping(picked), "") if is_mapped else None
        preview.rows = read_upload(name, data, preview.warnings.append, mapping)
    except Invalid as fault:
        preview.faults = fault.detail.split("\n")
    if preview.rows and not is_mapped:
        return preview
    whole = survey(name, data, FieldMapping())
    # A table with no header may have a first row that cannot be one, such as a row with two equal cells.
    if is_mapped or is_data_set(whole) or (not whole.names and _is_headless_table(name, data)):
        found = survey(name, data, FieldMapping(rows=picked.get("rows"), header=not picked.get("no_header")))
        preview.pickers, preview.samples = _pickers(name, found.paths, whole.lists), found.samples
        if not is_mapped:  # It may still be a case file with one stray column, so that column is named.
            preview.warnings += preview.faults[:1] if "input" in map(COLUMNS.get, whole.names) else []
            preview.faults = []
    return preview


def _is_headless_table(name: str, data: bytes) -> bool:
    return bool(survey(name, data, FieldMapping(header=False)).names)


def _mapping(picked: Document) -> dict[str, Any]:
    mapping = {key: picked[key] for key in (*_PICKED, "rows", "separator") if picked.get(key)}
    if template := picked.get("template"):
        mapping["input"] = template
    if kind := picked.get("check"):
        if not picked.get("check_field"):
            raise Invalid("", _("Choose the field that the check compares the reply with."))
        mapping[kind] = picked["check_field"]
    return mapping | {"header": not picked.get("no_header")}


def _pickers(name: str, paths: list[str], lists: list[str]) -> list[Field]:
    choices = {"": _("No field")} | {path: path for path in paths[:_MAX_CHOICES]}
    notations = {kind: each.parameters.notation for kind, each in CHECK_TYPES.items() if "value" in each.fields}
    kinds = {kind: label for kind, label in check_names().items() if kind in notations}
    on_lists = [kind for kind in kinds if notations[kind] is Notation.LIST]
    helps = {"expected_output": _("Only a field with right answers, never one with what an agent once said.")}
    about_template = _("Optional. It takes the place of the message's field, as in: {example}", example="{{a}} {{b}}")
    pickers = [
        *(
            Field(key, _(text), "select", helps.get(key, ""), choices=choices, half=True)
            for key, text in _PICKED.items()
        ),
        Field("check", _("The reply…"), "select", choices={"": _("No check")} | kinds, half=True),
        Field("check_field", _("The value in"), "select", choices=choices, when=("check", list(kinds)), half=True),
        Field("separator", _("Between the items of a list"), when=("check", on_lists)),
        Field("template", _("A message made of several fields"), "area", about_template, attributes={"rows": 2}),
    ]
    if lists:
        places = {"": _("Choose a list")} | {each: each for each in lists}
        return [Field("rows", _("The rows are in"), "select", choices=places), *pickers]
    is_table = not name.lower().endswith((".json", ".jsonl", ".ndjson", ".yaml", ".yml"))
    return [Field("no_header", _("The table has no header"), "flag"), *pickers] if is_table else pickers
