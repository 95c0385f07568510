"""The cases of a file, and its faults, which are reported together."""

import gc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from domain.cases.design import inputs_of
from domain.common.errors import Invalid
from domain.common.json_values import well_formed
from infrastructure.files.case_files.files import MAX_BYTES

MAX_CASES = 50_000
MAX_FAULTS = 20


@dataclass(frozen=True)
class CaseRow:
    place: str
    """Such as "cases.csv, line 7"."""
    given: dict[str, Any]
    """JSON values, as `domain.cases.drafting.draft` takes them."""


Warn = Callable[[str], None]
"""It is called with a sentence about each part of a file that was left out."""


def ignore_warning(warning: str) -> None:
    """The default for a caller that shows no warnings."""


RowOrError = CaseRow | Invalid
"""Readers yield a bad row's refusal and go on. They raise one when the rest of the file cannot be read."""


def gather(outcomes: Iterable[RowOrError], place: str) -> list[CaseRow]:
    rows: list[CaseRow] = []
    faults: list[Invalid] = []
    size = 0  # A prompt, or the checks that tests share, are in the file once and in its cases many times.
    collecting = gc.isenabled()
    gc.disable()  # Every object made here is kept, so garbage collection would only cost time.
    try:
        for outcome in outcomes:
            if isinstance(outcome, Invalid):
                faults.append(outcome)
            else:
                rows.append(outcome)
                size += len(msgspec.json.encode(outcome.given))
            if len(faults) > MAX_FAULTS:
                break
            if len(rows) > MAX_CASES:
                raise Invalid(place, f"There are more than {MAX_CASES:,} cases. Split them over several files.")
            if size > MAX_BYTES:
                raise Invalid(place, f"Written out, the cases have more than {MAX_BYTES:,} bytes. Split them up.")
    except Invalid as fault:
        faults.append(fault)
    finally:
        if collecting:
            gc.enable()
    if faults:
        raise _combined_error(faults)
    if not rows:
        raise Invalid(place, "There are no cases.")
    return rows


def require_distinct(rows: Sequence[CaseRow]) -> None:
    """A case is known by its title, else by its inputs, so two that share them could not be told apart next run."""
    faults = []
    first: dict[object, int] = {}
    for index, row in enumerate(rows):
        title = row.given.get("title")
        earlier = first.setdefault(title or inputs_of(row.given["design"]), index)
        if earlier != index:
            shared = f"title {quoted(title)}" if title else "input"
            problem = f"It has the same {shared} as {rows[earlier].place}. Give each its own title."
            faults.append(Invalid(row.place, problem))
    if faults:
        raise _combined_error(faults)


def quoted(text: str) -> str:
    """A piece of the file, short and with control characters escaped, for a message."""
    return repr(text if len(text) <= 60 else text[:60] + "…")


def _combined_error(faults: Sequence[Invalid]) -> Invalid:
    """The same fault in a shared part, such as `defaultTest`, is reported once."""
    lines = list(dict.fromkeys(well_formed(fault.detail) for fault in faults[:MAX_FAULTS]))
    if len(faults) > MAX_FAULTS and len(lines) > 1:
        lines.append("There are more faults after these.")
    return faults[0] if len(lines) == 1 else Invalid("", "\n".join(lines))
