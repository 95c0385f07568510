"""Names of columns and keys, in whichever way they are spelt."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from domain.common.errors import Invalid, did_you_mean
from infrastructure.files.case_files.rows import quoted

REMARKS = ("id", "note", "notes", "comment", "comments", "remarks")
"""The only names that are passed over. Any other might be a misspelt check."""


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """The same for `expected_output`, `Expected Output` and `expectedOutput`. A sign such as `!` still counts."""
    return "".join(name.casefold().replace("_", "").replace("-", "").split())


class Names:
    def __init__(self, *known: str) -> None:
        self._known = {folded(name): name for name in known}

    def get(self, written: str) -> str | None:
        return self._known.get(folded(written))

    def hint(self, written: str) -> str:
        names = [name for name in self._known.values() if name not in REMARKS]
        return did_you_mean(written[:60].lower(), names) or f" The known ones are {', '.join(names)}."

    def fields(self, document: object, path: str) -> dict[str, Any]:
        """The object's values under their proper names, without nulls and remarks."""
        if not isinstance(document, dict):
            raise Invalid(path, "must be an object, with keys and values.")
        found: dict[str, Any] = {}
        for key, value in document.items():
            name = self.get(key)
            if name is None:
                raise Invalid(child(path, key[:60]), f"The key {quoted(key)} is not supported.{self.hint(key)}")
            if name in found:
                raise Invalid(child(path, key), f"'{name}' is given twice.")
            found[name] = value
        return {name: value for name, value in found.items() if value is not None and name not in REMARKS}


def child(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def has_key(document: object, names: Iterable[str]) -> bool:
    return isinstance(document, dict) and not set(map(folded, document)).isdisjoint(names)
