"""Choosing some of a file's cases: by text, by tag or by id."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from unicodedata import normalize

from domain.cases.case import Label
from domain.common.errors import Invalid, did_you_mean
from domain.common.wording import shortened

MAX_VALUES = 100
"""How many texts, and how many tags, one selection may have."""
_MOST_SHOWN = 20


@dataclass(frozen=True)
class ListedCase:
    id: str
    """It is unique within the file: a scenario's key or a case's name."""
    name: str
    key: str | None
    """Only a scenario has one."""
    tags: tuple[str, ...]


def list_cases(cases: Sequence[tuple[Label, Sequence[str]]]) -> list[ListedCase]:
    """From each case's label and tags. A case's category and a scenario's family count as tags.

    Two cases with no title can begin alike. The later one's id then ends in a number, as in `Hello (2)`.
    """
    taken = {label.key for label, _ in cases if label.key}
    names = {label.name for label, _ in cases if not label.key}
    numbers = {name: count(2) for name in names}
    listed = []
    for label, tags in cases:
        id = label.key or label.name
        while not label.key and (id in taken or (id != label.name and id in names)):
            id = f"{label.name} ({next(numbers[label.name])})"
        taken.add(id)
        listed.append(ListedCase(id, label.name, label.key, tuple(dict.fromkeys(filter(None, (*tags, label.family))))))
    return listed


@dataclass(frozen=True, kw_only=True)
class Selection:
    """A case is chosen if it matches some value of each field that has any."""

    texts: Sequence[str] = ()
    """Parts of a name or a key, in upper or lower case."""
    tags: Sequence[str] = ()
    ids: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.texts or self.tags or self.ids)

    def takes(self, case: ListedCase) -> bool:
        return self._has_name(case) and (not self.tags or any(_has_tag(case, tag) for tag in self.tags))

    def among(self, cases: Sequence[ListedCase]) -> list[ListedCase]:
        """A value that matches nothing is refused even if others match, or a misspelling would leave cases untested."""
        self._refuse_unknown(cases)
        chosen = [case for case in cases if self.takes(case)]
        if self and not chosen:
            named = _described(case for case in cases if self._has_name(case))
            raise Invalid("selection", f"No case matches all of it. By name or id it matches {named or 'none'}.")
        return chosen

    @cached_property
    def _ids(self) -> frozenset[str]:
        return frozenset(self.ids)

    def _has_name(self, case: ListedCase) -> bool:
        has_id = not self.ids or case.id in self._ids
        return has_id and (not self.texts or any(_has_text(case, text) for text in self.texts))

    def _refuse_unknown(self, cases: Sequence[ListedCase]) -> None:
        ids = dict.fromkeys(case.id for case in cases)
        for text in self.texts:
            if not any(_has_text(case, text) for case in cases):
                problem = f"No case has '{shortened(text)}' in its name or key."
                raise Invalid("selection", f"{problem} The cases are {_quoted(ids)}.")
        for tag in self.tags:
            if not any(_has_tag(case, tag) for case in cases):
                tags = sorted({each for case in cases for each in case.tags})
                there_are = f"The tags are {_quoted(tags)}." if tags else "No case has any."
                raise Invalid("selection", f"No case has the tag '{shortened(tag)}'. {there_are}")
        for id in self.ids:
            if id not in ids:
                hint = did_you_mean(id, ids) or f" The cases are {_quoted(ids)}."
                raise Invalid("selection", f"No case has the id '{shortened(id)}'.{hint}")


def _has_text(case: ListedCase, text: str) -> bool:
    return _folded(text) in _folded(case.id) or _folded(text) in _folded(case.name)


def _has_tag(case: ListedCase, tag: str) -> bool:
    return _folded(tag) in map(_folded, case.tags)


def _folded(text: str) -> str:
    return normalize("NFC", text.casefold())


def _described(cases: Iterable[ListedCase]) -> str:
    return _some([f"'{shortened(case.id)}' (tags: {', '.join(case.tags) or 'none'})" for case in cases])


def _quoted(names: Iterable[str]) -> str:
    return _some([f"'{shortened(name)}'" for name in names])


def _some(phrases: Sequence[str]) -> str:
    more = f" and {len(phrases) - _MOST_SHOWN:,} more" if len(phrases) > _MOST_SHOWN else ""
    return ", ".join(phrases[:_MOST_SHOWN]) + more
