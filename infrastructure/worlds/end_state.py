"""The `state` that a check is given. Of a large table, it gets only the records that it asks for.

The interpreter cannot call its host from `__getitem__`. So code that asks for a record which it lacks is stopped, and
is started afresh with that record.
"""

from collections.abc import Mapping
from typing import Any

from domain.sandboxes.calls import Record
from domain.sandboxes.state import State

MAX_COPIED = 100
"""A table with at most this many records is given as a plain dict."""
MAX_FETCHED = 10
"""A check that asks for more single records than this gets their whole table."""

LACKING = "_testigo_missing"
"""The list of what the code has asked for and lacks, and the text of the error that stops it."""
STATE_SOURCE = """
_testigo_missing = []

class _TestigoTable:
    def __init__(self, name, size, known):
        self._name, self._size, self._known = name, size, known

    def _lacking(self, id):
        _testigo_missing.append((self._name, id))
        raise RuntimeError("_testigo_missing")

    def get(self, id, default=None):
        if isinstance(id, str) and id not in self._known:
            self._lacking(id)
        record = self._known.get(id)
        return default if record is None else record

    def __getitem__(self, id):
        record = self.get(id)
        if record is None:
            raise KeyError(str(id))
        return record

    def __contains__(self, id):
        return self.get(id) is not None

    def __eq__(self, other):
        self._lacking(None)

    def __iter__(self):
        self._lacking(None)

    def keys(self):
        self._lacking(None)

    def values(self):
        self._lacking(None)

    def items(self):
        self._lacking(None)

    def copy(self):
        self._lacking(None)

_testigo_len = len

def len(value):
    return value._size if isinstance(value, _TestigoTable) else _testigo_len(value)

def _testigo_state(tables):
    return {name: _TestigoTable(name, *each) if isinstance(each, tuple) else each for name, each in tables.items()}
"""
"""Runs before the check's code. The interpreter has no `__len__`, so `len` itself is replaced."""


class EndState:
    """The host's half of `state`. The code gets copies, so it cannot change anything."""

    def __init__(self, state: State) -> None:
        self._state, self._sizes, self._fetched = state, state.sizes(), 0
        self._whole: dict[str, Mapping[str, Record]] = {
            name: state.table(name) for name, size in self._sizes.items() if size <= MAX_COPIED
        }
        self._known: dict[str, dict[str, Record | None]] = {name: {} for name in self._sizes}

    def tables(self) -> dict[str, Any]:
        """Each table, or else its size and the records that have been asked for."""
        return {name: self._whole.get(name, (size, self._known[name])) for name, size in self._sizes.items()}

    def fetch(self, table: object, id: object) -> bool:
        """Fetches a record, or without an id its table. False if there is nothing left to fetch."""
        if not isinstance(table, str) or table not in self._sizes or table in self._whole:
            return False
        self._fetched += 1
        if isinstance(id, str) and self._fetched <= MAX_FETCHED:
            self._known[table][id] = self._state.get(table, id)
        else:
            self._whole[table] = self._state.table(table)
        return True
