"""Reads the tables of a world, and the records that a scenario lays over them."""

from collections.abc import Collection
from typing import Any

from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import place_of, read
from domain.sandboxes.calls import Record

MAX_TABLES = 100
MAX_ID = 200


def read_tables(written: object, place: str) -> dict[str, dict[str, Record]]:
    tables = read(written, dict[str, Any], place)
    if len(tables) > MAX_TABLES:
        raise Invalid(place, f"can have at most {MAX_TABLES} tables.")
    return {name: _records(table, place_of(place, name), may_remove=False) for name, table in tables.items()}


def read_overlay(written: object, tables: Collection[str], place: str) -> dict[str, dict[str, Any]]:
    """A record is None where the scenario removes it."""
    overlay = {}
    for name, table in read(written, dict[str, Any], place).items():
        if name not in tables:
            raise Invalid(place_of(place, name), no_such_table(name, tables))
        overlay[name] = _records(table, place_of(place, name), may_remove=True)
    return overlay


def no_such_table(name: str, tables: Collection[str]) -> str:
    return f"the world has no table '{name[:MAX_ID]}'.{did_you_mean(name[:MAX_ID], tables)}"


def id_of(value: object) -> str | None:
    """An id is text. A whole number stands for its digits."""
    return str(value) if type(value) in (str, int) and 0 < len(str(value)) <= MAX_ID else None


def _records(table: object, place: str, may_remove: bool) -> dict[str, Any]:
    if isinstance(table, list):
        entries = [
            (record.get("id") if isinstance(record, dict) else None, record, f"{place}[{index}]")
            for index, record in enumerate(table)
        ]
    elif isinstance(table, dict | None):
        entries = [(key, record, place_of(place, str(key))) for key, record in (table or {}).items()]
    else:
        raise Invalid(place, "must be records by id, or a list of records that each have an `id`.")
    records: dict[str, Any] = {}
    for written_id, record, where in entries:
        if not (isinstance(record, dict) or (record is None and may_remove and written_id is not None)):
            raise Invalid(where, "must be a record, with fields and values.")
        if (id := id_of(written_id)) is None:
            raise Invalid(where, f"needs an `id`: a whole number, or text of at most {MAX_ID} characters.")
        if id in records:
            raise Invalid(where, f"has the id '{id}', and so does an earlier record.")
        records[id] = record
    return records
