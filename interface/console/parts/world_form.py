"""A world in its editor: its YAML, its code, and tables in uploaded files."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

import msgspec
from werkzeug.datastructures import FileStorage

from domain.common.errors import Invalid
from domain.common.fields import Fields, place_of
from domain.sandboxes.calls import Record
from domain.sandboxes.custom.definition import WorldDefinition
from domain.sandboxes.custom.parsing import WORLD_FIELDS, document_of
from infrastructure.files.world_files.tables import FORMATS, read_table
from infrastructure.files.yaml_files import read_yaml
from interface.console.forms import Document, Field
from interface.console.parts.yaml_text import yaml_of
from interface.wording.language import _

Stored = Mapping[str, Mapping[str, Record]]

EXAMPLE = {
    "document": """\
key: library
name: Lending library
state:
  loans:
    L1: {member: ana, title: Don Quixote, days_left: 2, renewals: 0}
    L2: {member: ben, title: Middlemarch, days_left: 5, renewals: 2}
code: tools.py
read_only: [find_*]
""",
    "code": '''\
def find_loans(db, member: str):
    """The loans of one member, by id."""
    return db.find("loans", member=member)


def renew_loan(db, loan_id: str, days: int = 14):
    """Renew a loan. It can be renewed twice."""
    loan = db.get("loans", loan_id)
    if loan is None:
        raise ValueError("There is no such loan.")
    if loan["renewals"] >= 2:
        raise ValueError("That loan has been renewed twice already.")
    loan["days_left"] += days
    loan["renewals"] += 1
    return loan
''',
}

_UPLOAD_BYTES = 10_000_000
"""It leaves room in the request for the YAML and the code."""
_WRITTEN_OUT_RECORDS = 20
_WRITTEN_OUT_BYTES = 2000


def fields() -> list[Field]:
    about = _(
        "Optional. JSON, YAML or CSV, up to 10 MB in all. orders.csv becomes the table orders, unless the YAML names "
        "the file. A table that is not uploaded again keeps its records."
    )
    files = {"accept": ",".join(FORMATS), "multiple": "multiple", "data-most-bytes": _UPLOAD_BYTES}
    files["data-too-large"] = _("These files have more than 10 MB. Upload the tables in several saves, or use the API.")
    return [
        Field("document", _("The world, in YAML"), "code", required=True, attributes={"rows": 14}),
        Field("code", _("Its tools, in Python"), "code", attributes={"rows": 22, "wrap": "off"}),
        Field("files", _("Tables"), "file", about, attributes=files),
    ]


def values_of(definition: WorldDefinition, tables: Stored) -> Document:
    """A small table is written out, so that it can be edited. Any other is shown as the name of a file."""
    state = {name: records if _is_editable(records) else f"{name}.json" for name, records in tables.items()}
    whole = document_of(definition) | {"state": state, "code": definition.code and definition.code_file}
    document = {name: whole[name] for name in WORLD_FIELDS if whole.get(name) and name != "code_file"}
    return {"document": yaml_of(document), "code": definition.code}


def document_in(written: object, code: str | None, uploads: Sequence[FileStorage], stored: Stored) -> Document:
    """Every field is given, so that a part deleted from the text is also deleted from the world."""
    given = Fields(written, "", WORLD_FIELDS)
    if "\n" in (code_file := given.get("code", str, "")):
        raise Invalid("", _("In the YAML, `code` is only the name of a file. Put the code in its own field."))
    return (
        dict.fromkeys(WORLD_FIELDS)
        | given.values
        | ({"code_file": code_file} if code_file else {})
        | {"code": code, "state": _tables(given.get("state", dict[str, Any], stored), uploads, stored)}
    )


def _tables(written: Mapping[str, Any], uploads: Sequence[FileStorage], stored: Stored) -> Document:
    files = {each.filename or "": _read(each) for each in uploads}
    named = {PurePath(table).name for table in written.values() if isinstance(table, str)}
    unnamed: Document = {}
    for name in files:
        if name not in named and unnamed.setdefault(PurePath(name).stem, files[name]) is not files[name]:
            raise Invalid("files", _("Two files are for the table {table}.", table=PurePath(name).stem))
    tables = dict(written) | unnamed
    for name, table in tables.items():
        if not isinstance(table, str):
            continue
        if PurePath(table).name in files:
            tables[name] = files[PurePath(table).name]
        elif name in stored and (table == f"{name}.json" or PurePath(table).stem == name):
            tables[name] = stored[name]
        else:
            raise Invalid(place_of("state", name), _("Upload the file {file}, or write the records out.", file=table))
    return tables


def _read(upload: FileStorage) -> object:
    try:
        return read_table(upload.filename or "", upload.read())
    except Invalid as invalid:
        raise Invalid("files", invalid.detail) from None


def _is_editable(records: Mapping[str, Record]) -> bool:
    """YAML would give a very long number back as text."""
    if len(records) > _WRITTEN_OUT_RECORDS or len(data := msgspec.json.encode(records)) > _WRITTEN_OUT_BYTES:
        return False
    try:
        return msgspec.json.encode(read_yaml(yaml_of(records).encode())) == data
    except Invalid:
        return False
