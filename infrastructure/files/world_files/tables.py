"""A table of a world, from a file of its own."""

from pathlib import PurePath
from typing import Any

from domain.common.errors import Invalid
from domain.sandboxes.custom.parsing import MAX_WORLD_BYTES
from domain.sandboxes.custom.tables import read_tables
from infrastructure.files.case_files.documents import Document
from infrastructure.files.case_files.files import decode
from infrastructure.files.world_files.delimited import delimited_records

_DELIMITED = (".csv", ".tsv")
FORMATS = (".json", ".yaml", ".yml", *_DELIMITED)


def read_table(name: str, data: bytes) -> dict[str, Any]:
    """The records by id. The name's suffix chooses the format. Raises only `Invalid`, with the name and the line."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in FORMATS:
        raise Invalid(name, f"The name of a table's file ends in one of {', '.join(FORMATS)}.")
    if len(data) > MAX_WORLD_BYTES:
        raise Invalid(name, f"A world can have at most {MAX_WORLD_BYTES >> 20} MB, with its data.")
    source = Document(name, decode(data, name))
    if suffix in _DELIMITED:
        return delimited_records(source.text, name)
    table = source.data_value(MAX_WORLD_BYTES)
    if table is None:
        raise Invalid(name, "The file is empty. A table with no records is written as [].")
    try:
        return read_tables({"": table}, "")[""]
    except Invalid as error:
        raise source.placed(error) from None
