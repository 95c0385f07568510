"""Reading a data set through a mapping, and telling someone who has given none what there is to map."""

import json
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice

from domain.common.errors import Invalid
from domain.common.json_values import as_text
from domain.common.wording import counted, shortened
from infrastructure.files.case_files.columns import CHECKS, COLUMNS
from infrastructure.files.case_files.data_rows import RowsNotFound, data_rows
from infrastructure.files.case_files.field_paths import MissingField, paths_in, value_at
from infrastructure.files.case_files.mappings import PARTS, FieldMapping, listed
from infrastructure.files.case_files.names import folded
from infrastructure.files.case_files.rows import CaseRow, RowOrError, Warn, ignore_warning, quoted
from infrastructure.files.case_files.tables import MAX_COLUMNS

_SURVEYED = 50
_OUR_SHAPES = {"turns", "design", "vars", "assert", "user", "probe"}
_OUR_LISTS = {"tests", "prompts", "providers"}
_SAYS_INPUT = {"input", "question", "prompt", "instruction", "query", "userinput"}
_SAYS_EXPECTED = {"expectedoutput", "expectedanswer", "expected", "ideal", "reference", "groundtruth", "bestanswer"}
"""`answer`, `response` and `output` are not here: in a log, they are what an agent once said."""


@dataclass(frozen=True)
class Survey:
    """What the first rows of a file have."""

    names: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)
    """With the fields inside other fields."""
    lists: list[str] = field(default_factory=list)
    """Where the rows could be, if the file does not show that."""
    samples: dict[str, str] = field(default_factory=dict)
    """The first value at each path."""


def mapped_cases(name: str, data: bytes, mapping: FieldMapping, warn: Warn) -> Iterator[RowOrError]:
    empty: dict[str, list[str]] = {}
    kept: dict[str, None] = {}
    inputs: set[str] = set()
    repeats: Counter[str] = Counter()
    for found in data_rows(name, data, mapping, warn):
        if isinstance(found, Invalid):
            yield found
            continue
        place, row = found
        try:
            given, parts = mapping.case_of(row)
        except Invalid as fault:
            yield Invalid(f"{place}, {fault.field}", fault.problem)
            continue
        for part in parts:
            empty.setdefault(part, []).append(place)
        kept |= dict.fromkeys(given.get("metadata", ()))
        message = given["design"]["turns"][0]["input"]
        if "title" not in given:
            if message in inputs:  # Data sets repeat questions, and a run must tell its cases apart.
                label = shortened(" ".join(message[:200].split()), 80)
                repeats[label] += 1
                given["title"] = f"{label} ({repeats[label] + 1})"
            inputs.add(message)
        yield CaseRow(place, given)
    for part, places in empty.items():
        rows = counted(len(places), "row")
        warn(f"{places[0]}: {quoted(mapping.parts[part])} is empty, so there is no `{part}` ({rows} in all).")
    for each in kept:
        if CHECKS.get(each) or folded(each).startswith(("checks", "assert", "expected")):
            warn(f"{name}: {quoted(each)} is not mapped, so it is only kept as metadata and checks nothing.")


def survey(name: str, data: bytes, mapping: FieldMapping) -> Survey:
    """Empty for a file that cannot be read."""
    rows = []
    try:
        for found in islice(data_rows(name, data, mapping, ignore_warning), _SURVEYED):
            rows += [] if isinstance(found, Invalid) else [found[1].fields]
    except RowsNotFound as fault:
        return Survey(lists=fault.lists)
    except Invalid:
        pass
    names = dict.fromkeys(key for row in rows for key in row)
    samples: dict[str, str] = {}
    for row in rows:
        for path in islice(paths_in(row), MAX_COLUMNS):
            with suppress(MissingField):
                samples[path] = samples.get(path) or ("" if (value := value_at(row, path)) is None else as_text(value))
    return Survey(list(names), list(samples), samples=samples)


def is_data_set(found: Survey) -> bool:
    """False for a case file with a fault, such as a misspelt check, which a mapping would only hide."""
    if found.lists:
        return not any(re.split(r"[.\[]", path)[0] in {*_OUR_LISTS, "cases", *_OUR_SHAPES} for path in found.lists)
    if any(name.startswith("__e") or folded(name) in {*_OUR_SHAPES - {"user"}, *_OUR_LISTS} for name in found.names):
        return False
    if "input" in found.names and "input" not in found.paths:
        return True
    unknown = [re.sub(r"[\s._#-]*\d+\Z", "", name.lower())[:60] for name in found.names if not COLUMNS.get(name)]
    return any(not get_close_matches(name, [*PARTS, "checks", "type"], cutoff=0.8) for name in unknown)


def with_advice(fault: Invalid, name: str, data: bytes) -> Invalid:
    """The refusal of a file that was read without a mapping. For a data set, it says how to give one."""
    found = survey(name, data, FieldMapping())
    if not is_data_set(found):
        return fault
    line = {"rows": "LIST"} if found.lists else {}
    lines = [f"It has lists of objects at {listed(found.lists)}."] if found.lists else []
    for rows in found.lists[:5]:
        lines.append(f"The fields in {rows} are {listed(survey(name, data, FieldMapping(rows=rows)).paths)}.")
    lines = lines or [f"Its fields are {listed(found.paths)}."]
    line |= {"input": _named(found, _SAYS_INPUT), "expected_output": _named(found, _SAYS_EXPECTED)}
    in_file = ", ".join(f"{key}: {_in_yaml(value)}" for key, value in ({"file": name} | line).items())
    options = " ".join(f"--map {shlex.quote(f'{key}={value}')}" for key, value in line.items())
    lines += [
        f"In a CI file, write: cases: {{{in_file}}}",
        f"To import it, run: testigo import {shlex.quote(name)} {options}",
        "Give expected_output only a field that holds right answers, never one with what an agent once said.",
    ]
    if any(COLUMNS.get(each) == "input" for each in found.names):
        first = fault.detail.partition("\n")[0]
        return Invalid("", "\n".join([first, "If this is a data set, say which field is which.", *lines]))
    return Invalid(name, "\n".join(["No field is called `input`, so say which field is which.", *lines]))


def _named(found: Survey, names: set[str]) -> str:
    """The one field whose name says what it is, or a blank to fill in."""
    fields = [path for path in found.paths if folded(path) in names]
    return fields[0] if len(fields) == 1 else "FIELD"


def _in_yaml(text: str) -> str:
    return text if re.fullmatch(r"\w[\w ./-]*", text) else json.dumps(text, ensure_ascii=False)
