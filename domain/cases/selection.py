"""Choosing some of a file's cases: by text, by tag or by id."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from domain.cases.case import Label
from domain.common.errors import Invalid, did_you_mean
from domain.common.wording import shortened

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

    only: Sequence[str] = ()
    """Parts of a name or a key, in upper or lower case."""
    tags: Sequence[str] = ()
    ids: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.only or self.tags or self.ids)

    def among(self, cases: Sequence[ListedCase]) -> list[ListedCase]:
        """A value that matches nothing is refused even if others match, or a misspelling would leave cases untested."""
        wanted = (self._with_text(cases), self._with_tag(cases), self._with_id(cases))
        chosen = [case for case in cases if all(case.id in ids for ids in wanted if ids)]
        if self and not chosen:
            named = [case for case in cases if case.id in (wanted[0] or wanted[2])]
            raise Invalid("selection", f"No case matches all of it. Those that match by name are {_described(named)}.")
        return chosen

    def _with_text(self, cases: Sequence[ListedCase]) -> set[str]:
        found = set()
        for text in self.only:
            part = text.casefold()
            if not (ids := {case.id for case in cases if part in case.id.casefold() or part in case.name.casefold()}):
                problem = f"No case has '{shortened(text)}' in its name or key."
                raise Invalid("selection.only", f"{problem} The cases are {_quoted(case.id for case in cases)}.")
            found |= ids
        return found

    def _with_tag(self, cases: Sequence[ListedCase]) -> set[str]:
        known = {tag.casefold(): tag for case in cases for tag in case.tags}
        for tag in self.tags:
            if tag.casefold() not in known:
                there_are = f"The tags are {_quoted(sorted(known.values()))}." if known else "No case has a tag."
                raise Invalid("selection.tags", f"No case has the tag '{shortened(tag)}'. {there_are}")
        wanted = {tag.casefold() for tag in self.tags}
        return {case.id for case in cases if any(tag.casefold() in wanted for tag in case.tags)}

    def _with_id(self, cases: Sequence[ListedCase]) -> set[str]:
        known = dict.fromkeys(case.id for case in cases)
        for id in self.ids:
            if id not in known:
                hint = did_you_mean(id, known) or f" The cases are {_quoted(known)}."
                raise Invalid("selection.ids", f"No case has the id '{shortened(id)}'.{hint}")
        return set(self.ids)


def _described(cases: Iterable[ListedCase]) -> str:
    return _some([f"'{shortened(case.id)}' (tags: {', '.join(case.tags) or 'none'})" for case in cases])


def _quoted(names: Iterable[str]) -> str:
    return _some([f"'{shortened(name)}'" for name in names])


def _some(phrases: Sequence[str]) -> str:
    more = f" and {len(phrases) - _MOST_SHOWN:,} more" if len(phrases) > _MOST_SHOWN else ""
    return ", ".join(phrases[:_MOST_SHOWN]) + more
