"""Names of columns and keys, in whichever way they are spelt."""

import re
from collections.abc import Iterable
from functools import lru_cache

from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import Fields, place_of, unknown_field

REMARKS = ("id", "note", "notes", "comment", "comments", "remarks")
"""The only names that are ignored. Any other unknown name is refused, since it might be a misspelt check."""

_OLD_ANSWER = re.compile(r"(?!.*exp).*(?:output|response|answer|reply|completion|actual)", re.IGNORECASE)
"""Such a field may hold what an agent once said, so it is never offered `expected_output` as its likely meaning."""


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """The same for `expected_output`, `Expected Output` and `expectedOutput`. A sign such as `!` still counts."""
    return "".join(name.casefold().replace("_", "").replace("-", "").split())


class Names:
    def __init__(self, *known: str) -> None:
        self._known = {folded(name): name for name in known}
        self._offered = [name for name in known if name not in REMARKS]

    def get(self, written: str) -> str | None:
        return self._known.get(folded(written))

    def hint(self, written: str) -> str:
        if _OLD_ANSWER.match(written[:60]):
            return ""
        return did_you_mean(written[:60].lower(), self._offered) or f" The known ones are {', '.join(self._offered)}."

    def fields(self, document: object, path: str) -> Fields:
        """The mapping with each key in its usual spelling."""
        if not isinstance(document, dict):
            raise Invalid(path, "must be a mapping, with keys and values.")
        found = {}
        for key, value in document.items():
            if (name := self.get(key)) is None:
                old = _OLD_ANSWER.match(key[:60])
                problem = "is not a known field." if old else unknown_field(key.lower(), self._offered)
                raise Invalid(place_of(path, key[:60]), problem)
            if name in found:
                raise Invalid(place_of(path, key), f"'{name}' is given twice.")
            found[name] = value
        return Fields(found, path)


def has_key(document: object, names: Iterable[str]) -> bool:
    return isinstance(document, dict) and not set(map(folded, document)).isdisjoint(names)
