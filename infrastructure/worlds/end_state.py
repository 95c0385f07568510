"""The `state` that a check is given. A large table's records are fetched as the code asks for them."""

import time
from collections.abc import Mapping
from typing import Any

from domain.sandboxes.calls import Record
from domain.sandboxes.state import State

MAX_COPIED = 100
"""A table with at most this many records is given as a plain dict."""

STATE_SOURCE = """
class _TestigoTable:
    def __init__(self, name, size):
        self._name, self._size, self._all = name, size, None

    def copy(self):
        if self._all is None:
            self._all = _testigo_table(self._name)
        return self._all

    def get(self, id, default=None):
        if self._all is not None:
            return self._all.get(id, default)
        record = _testigo_record(self._name, id) if isinstance(id, str) else None
        return default if record is None else record

    def __getitem__(self, id):
        record = self.get(id)
        if record is None:
            raise KeyError(str(id))
        return record

    def __contains__(self, id):
        return self.get(id) is not None

    def __eq__(self, other):
        return self.copy() == other

    def __iter__(self):
        return iter(self.copy())

    def keys(self):
        return self.copy().keys()

    def values(self):
        return self.copy().values()

    def items(self):
        return self.copy().items()

_testigo_len = len

def len(value):
    return value._size if isinstance(value, _TestigoTable) else _testigo_len(value)

def _testigo_state(tables):
    return {name: _TestigoTable(name, each) if isinstance(each, int) else each for name, each in tables.items()}
"""
"""Runs before the check's code. The interpreter has no `__len__`, so `len` itself is replaced."""


class EndState:
    """The host's half of `state`. The code gets copies, so it cannot change anything."""

    def __init__(self, state: State, seconds: float) -> None:
        self._state, self._give_up_at = state, time.thread_time() + seconds

    def tables(self) -> dict[str, Any]:
        """A large table is given as its size."""
        sizes = self._state.sizes()
        return {name: size if size > MAX_COPIED else self.table(name) for name, size in sizes.items()}

    def record(self, table: str, id: str) -> Record | None:
        self._require_time()
        return self._state.get(table, id)

    def table(self, name: str) -> Mapping[str, Record]:
        self._require_time()
        return self._state.table(name)

    def _require_time(self) -> None:
        """The interpreter's own limit does not count the time that is spent here."""
        if time.thread_time() > self._give_up_at:
            raise TimeoutError
