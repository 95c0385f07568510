"""A mapping says which field of a data set is which part of a case. Nothing is read from a field it does not name."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.cases.metadata import checked_metadata
from domain.checks.registry import Notation
from domain.common.errors import Invalid
from domain.common.json_values import as_text, well_formed
from infrastructure.files.case_files import values
from infrastructure.files.case_files.columns import CHECK_TYPES, checks_in_cell
from infrastructure.files.case_files.field_paths import MAX_LISTED, MissingField, paths_in, steps_of, value_at
from infrastructure.files.case_files.names import Names
from infrastructure.files.case_files.rows import quoted
from infrastructure.files.case_files.tables import Unreadable

PARTS = ("input", "expected_output", *values.LABELS, *CHECK_TYPES)
"""What a field can be mapped to."""

_KEYS = Names(*PARTS, "rows", "header", "separator", "metadata")
_PLACEHOLDER = re.compile(r"\{\{([^{}]+)\}\}")
_MAX_SOURCE = 10_000


@dataclass(frozen=True)
class Row:
    fields: Mapping[str, Any]
    typed: Mapping[str, Any]
    """The same, with each decimal as the text that was typed, where that is known: 10.50, not 10.5."""


@dataclass(frozen=True)
class FieldMapping:
    parts: Mapping[str, str] = field(default_factory=dict)
    """For each part of a case: a field's name or path, or a text with `{{field}}` in it."""
    rows: str | None = None
    header: bool = True
    separator: str | None = None
    metadata: Sequence[str] | None = None
    """The fields to keep. None keeps all that are not mapped."""

    def paths(self, *parts: str) -> list[str]:
        """The fields that these parts name, or that any does."""
        sources = [source for part, source in self.parts.items() if not parts or part in parts]
        return [path.strip() for source in sources for path in _PLACEHOLDER.findall(source) or [source]]

    def case_of(self, row: Row) -> tuple[dict[str, Any], list[str]]:
        """The case, and the parts for which the row has an empty field. Raises Invalid, naming the field."""
        turn: dict[str, Any] = {"checks": []}
        given: dict[str, Any] = {"design": {"turns": [turn]}}
        empty = []
        for part, source in self.parts.items():
            try:
                value = _filled(source, row.typed)
                if part == "input":
                    turn[part] = _message(value, source)
                elif not (texts := self._texts(value, part)):
                    empty.append(part)
                elif part == "expected_output":
                    turn[part] = values.text("\n".join(texts))
                elif part in values.LABELS:
                    given[part] = values.LABELS[part](texts if part == "tags" else _only(texts))
                else:
                    turn["checks"] += _checks(part, texts, value)
            except ValueError as error:
                raise Invalid(f"{part} ({quoted(source)[1:-1]})", str(error)) from None
        if kept := self._kept(row):
            given["metadata"] = checked_metadata(kept)
        return given, empty

    def _texts(self, value: Any, part: str) -> list[str]:
        """A text is divided only where a list is wanted, and only if it is a JSON list or there is a `separator`."""
        if isinstance(value, str) and _takes_list(part):
            if self.separator:
                value = value.split(self.separator)
            elif value.lstrip().startswith("["):
                value = values.items(value.strip())
        texts = (_text(item).strip() for item in (value if isinstance(value, list) else [value]))
        return list(dict.fromkeys(filter(None, texts)))

    def _kept(self, row: Row) -> dict[str, Any]:
        if self.metadata is None:
            whole = {steps[0] for path in self.paths() if len(steps := steps_of(row.fields, path)) == 1}
            kept = {name: value for name, value in row.fields.items() if name not in whole}
        else:
            try:
                kept = {name: _found(row.fields, name) for name in self.metadata}
            except ValueError as error:
                raise Invalid("metadata", str(error)) from None
        return {name: value for name, value in kept.items() if not isinstance(value, Unreadable)}


def parse_mapping(document: object, path: str) -> FieldMapping:
    fields = _KEYS.fields(document, path)
    parts = {part: fields.get(part, _source) for part in fields.values if part in PARTS}
    if "input" not in parts:
        raise fields.invalid("input", "Say which field holds the message to send.")
    return FieldMapping(
        parts,
        fields.get("rows", _source, None),
        fields.get("header", _flag, True),
        fields.get("separator", _separator, None),
        fields.get("metadata", _names, None),
    )


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MAX_LISTED:,} more" if len(names) > MAX_LISTED else ""
    return ", ".join(quoted(name)[1:-1] for name in names[:MAX_LISTED]) + more


def _source(value: object) -> str:
    if type(value) not in (str, int) or not (text := values.text(value, _MAX_SOURCE)).strip():
        raise ValueError("must be the name of a field, or a text in quotes with {{field}} in it.")
    return text


def _flag(value: object) -> bool:
    if as_text(value) not in ("true", "false"):
        raise ValueError("must be true or false.")
    return as_text(value) == "true"


def _separator(value: object) -> str:
    if not isinstance(value, str) or not value:
        raise ValueError('must be the text between the items of a list, such as ";".')
    return value


def _names(value: object) -> list[str]:
    return [_source(name) for name in (value if isinstance(value, list) else values.items(values.text(value)))]


def _filled(source: str, row: Mapping[str, Any]) -> Any:
    """The mapping is the template. What a row holds is put in once, and never read as a template itself."""
    pieces = _PLACEHOLDER.split(source)
    if len(pieces) == 1:
        return _found(row, source)
    found = (_found(row, path.strip()) for path in pieces[1::2])
    pieces[1::2] = ["\n".join(map(_text, each)) if isinstance(each, list) else _text(each) for each in found]
    return "".join(pieces).strip() if "".join(pieces[1::2]).strip() else None


def _found(row: Mapping[str, Any], path: str) -> Any:
    try:
        value = value_at(row, path)
    except MissingField:
        raise ValueError(f"The row has no field {quoted(path)}. It has {listed(list(paths_in(row)))}.") from None
    if isinstance(value, Unreadable):
        raise ValueError(value)
    return value


def _text(value: Any) -> str:
    return "" if value is None else well_formed(as_text(value))


def _message(value: Any, source: str) -> str:
    if value and isinstance(value, list | dict):
        inside = [path for path in paths_in(value, source) if "*" not in path and path != source] or [f"{source}[0]"]
        raise ValueError(f"It holds several values, and a message is one text. Name one, such as {listed(inside)}.")
    return values.message(_text(value) if value not in ([], {}) else None)


def _only(texts: Sequence[str]) -> str:
    if len(texts) > 1:
        raise ValueError("It holds several values. Pick one with [0], or check them with contains-any or contains-all.")
    return texts[0]


def _takes_list(part: str) -> bool:
    return part == "tags" or (part in CHECK_TYPES and CHECK_TYPES[part].parameters.notation is Notation.LIST)


def _checks(kind: str, texts: Sequence[str], value: Any) -> list[dict[str, Any]]:
    if CHECK_TYPES[kind].compares_text and float in map(type, value if isinstance(value, list) else [value]):
        raise ValueError("Send a decimal as text, since 10.50 has already been read as 10.5.")
    return list(map(dict.copy, checks_in_cell(kind, json.dumps(texts) if _takes_list(kind) else _only(texts))))
