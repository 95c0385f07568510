"""A world's state as tables of records. An attempt shares its world's data, and holds only what differs from it."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, TypeVar

import msgspec

from domain.checks.values import identity
from domain.common.json_paths import parse_locator
from domain.sandboxes.calls import Record

T = TypeVar("T")
_KEPT = 1024
"""How many selections, and how many findings, one version of a world's data remembers."""

Overlay = Mapping[str, Mapping[str, Record | None]]
"""Records by table and id, to lay over a world's data. None removes a record."""


@dataclass(frozen=True)
class Change:
    """What became of one record. This shape is stored: fields are only ever added."""

    table: str
    id: str
    before: Record | None
    after: Record | None

    @property
    def key(self) -> tuple[str, str]:
        return self.table, self.id


class Tables:
    """The data of one version of a world. It never changes, so each index is built once, when it is first needed."""

    def __init__(self, records: Mapping[str, Mapping[str, Record]]) -> None:
        self.records = records
        self.ids_by_value = cache(self._ids_by_value)
        self.places = cache(self._places)
        self.ids_selected = lru_cache(_KEPT)(self._ids_selected)
        self.findings: Callable[[bytes], list[Any]] = lru_cache(_KEPT)(lambda _: [])
        """For each question, a list that holds the answer once it is known."""

    def _ids_selected(self, table: str, selector: str) -> list[str]:
        return [str(place[1]) for place in parse_locator(selector).locate({table: self.records[table]})]

    def _ids_by_value(self, table: str, field: str) -> dict[Hashable, list[str]]:
        index: dict[Hashable, list[str]] = {}
        for id, record in self.records[table].items():
            index.setdefault(identity(record.get(field)), []).append(id)
        return index

    def _places(self, table: str) -> dict[str, int]:
        return {id: place for place, id in enumerate(self.records[table])}


class State:
    """No method but `whole`, `table`, and `find` with no field, does work that grows with the size of the data."""

    def __init__(self, tables: Tables, overlay: Overlay) -> None:
        self._tables, self._overlay = tables, overlay

    @property
    def table_names(self) -> list[str]:
        return list(self._tables.records)

    def sizes(self) -> dict[str, int]:
        """How many records each table has."""
        sizes = {name: len(records) for name, records in self._tables.records.items()}
        for name, laid_over in self._overlay.items():
            stored = self._tables.records.get(name, {})
            sizes[name] = len(stored) + sum((record is not None) - (id in stored) for id, record in laid_over.items())
        return sizes

    def get(self, table: str, id: str) -> Record | None:
        laid_over = self._overlay.get(table, {})
        return laid_over[id] if id in laid_over else self._tables.records[table].get(id)

    def find(self, table: str, fields: Mapping[str, Any], also: Iterable[str] = ()) -> list[str]:
        """The ids of the records that have these values, and the ids in `also`, in the table's order."""
        wanted = {name: identity(value) for name, value in fields.items()}
        indexed = (self._tables.ids_by_value(table, name).get(value, []) for name, value in wanted.items())
        candidates = min(indexed, key=len) if wanted else self._tables.records[table]
        found = [
            id
            for id in dict.fromkeys((*candidates, *self._overlay.get(table, ())))
            if (record := self.get(table, id)) is not None
            and all(identity(record.get(name)) == value for name, value in wanted.items())
        ]
        return self._in_order(table, (*found, *also))

    def selected(self, table: str, selector: str) -> dict[str, Record]:
        """The records that a path such as `orders.1042` or `$.orders[?@.total > 9]` selects, and maybe some others."""
        ids = self._in_order(table, (*self._tables.ids_selected(table, selector), *self._overlay.get(table, ())))
        return {id: record for id in ids if (record := self.get(table, id)) is not None}

    def after(self, changes: Iterable[Change]) -> "State":
        overlay = {table: dict(records) for table, records in self._overlay.items()}
        for change in changes:
            overlay.setdefault(change.table, {})[change.id] = change.after
        return State(self._tables, overlay)

    def whole(self) -> dict[str, Mapping[str, Record]]:
        return {name: self.table(name) for name in {**self._tables.records, **self._overlay}}

    def table(self, name: str) -> Mapping[str, Record]:
        records = self._tables.records.get(name, {})
        if not (laid_over := self._overlay.get(name)):
            return records
        merged = dict(records)
        for id, record in laid_over.items():
            if record is None:
                merged.pop(id, None)
            else:
                merged[id] = record
        return merged

    def remembered(self, later: "State", table: str | None, question: object, work_out: Callable[[], T]) -> T:
        """The answer to a question about this state and a later one, which reads only `table` if that is given.

        Attempts start alike and mostly end alike, so it is worked out once for all those that share this data.
        """
        overlays = [each._overlay.get(table) if table else each._overlay for each in (self, later)]
        known = self._tables.findings(sha256(msgspec.json.encode([question, *overlays])).digest())
        if not known:
            known.append(work_out())
        answer: T = known[0]
        return answer

    def _in_order(self, table: str, ids: Iterable[str]) -> list[str]:
        places = self._tables.places(table)
        return sorted(dict.fromkeys(ids), key=lambda id: places.get(id, len(places)))


def net_changes(changes: Iterable[Change]) -> dict[tuple[str, str], Change]:
    """For each record, from before its first change to after its last."""
    net: dict[tuple[str, str], Change] = {}
    for change in changes:
        first = net.get(change.key, change)
        net[change.key] = Change(change.table, change.id, first.before, change.after)
    return net
