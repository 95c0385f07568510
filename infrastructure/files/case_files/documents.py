"""JSON, JSON Lines and YAML files: their values, and the line on which each is written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from domain.checks.typed_numbers import read_json_with_checks
from domain.common.errors import Invalid
from domain.common.json_values import NotJson, json_decoder, read_json
from infrastructure.files.case_files.names import folded
from infrastructure.files.case_files.rows import quoted

_STEP = re.compile(r"\[(\d{1,9})\]|([^.\[]+)")
_LINES_UP_TO = 1_000_000
"""In a longer text, lines are found only for faults, since that takes a second parse."""


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    line: int | None = None
    """The line number, if this is one record of a JSON Lines file."""

    def place(self, path: str) -> str:
        mark = self._mark(path) if len(self.text) <= _LINES_UP_TO and not self.line else None
        line = mark.line + 1 if mark else self.line
        return ", ".join(filter(None, (self.name, f"line {line}" if line else "", path)))

    def placed(self, fault: Invalid) -> Invalid:
        """Adds the file, line and column to an error whose field is a path in this document."""
        mark = self._mark(fault.field)
        where = f"{self.name}, line {self.line or mark.line + 1}, column {mark.column + 1}" if mark else self.place("")
        return Invalid(f"{where}, {fault.field}" if fault.field else where, fault.problem)

    def json_value(self) -> object:
        try:
            return read_json_with_checks(self.text, _DECODER)
        except ValueError as error:
            if self.line:
                raise Invalid(self.place(""), str(error).replace("line 1, ", "")) from None
            if isinstance(error, NotJson) and _is_json(self.text.lstrip().partition("\n")[0]):
                advice = "If it has a case on each line, give it a name that ends in .jsonl."
                raise Invalid(self.name, f"{error}. {advice}") from None
            raise Invalid(self.name, str(error)) from None

    def yaml_value(self) -> object:
        from infrastructure.files.yaml_files import read_yaml_with_checks  # Slow to import.

        try:
            return read_yaml_with_checks(self.text.encode())
        except Invalid as error:
            raise Invalid(", ".join(filter(None, (self.name, error.field))), error.problem) from None

    def data_value(self, limit: int) -> object:
        """The value of a JSON or YAML file that holds no checks. `limit` is the most bytes of YAML."""
        from infrastructure.files.yaml_files import read_yaml  # Slow to import.

        try:
            if self.name.lower().endswith(".json"):
                return read_json(self.text, _DECODER)
            return read_yaml(self.text.encode(), limit)
        except ValueError as error:
            raise Invalid(self.name, str(error)) from None
        except Invalid as error:
            raise Invalid(", ".join(filter(None, (self.name, error.field))), error.problem) from None

    def records(self) -> Iterator["Document"]:
        first = self.text.lstrip().partition("\n")[0]
        if first.startswith("[") or (first.startswith("{") and not _is_json(first) and _is_json(self.text)):
            problem = "This looks like one JSON document, whereas JSON Lines has an object on each line."
            raise Invalid(self.name, f"{problem} Give it a name that ends in .json, or put each case on one line.")
        lines = enumerate(self.text.split("\n"), 1)
        return (Document(self.name, line, number) for number, line in lines if line.strip())

    @cached_property
    def _tree(self) -> Any:
        """The YAML parser gives line numbers, and it reads nearly all JSON too. Other JSON gets no line numbers."""
        import yaml

        try:
            return yaml.compose(self.text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        except yaml.YAMLError:
            return None

    def _mark(self, path: str) -> Any:
        """Where the last part of the path that exists starts."""
        node = self._tree
        mark = node and node.start_mark
        for index, key in _STEP.findall(path) if node else ():
            if index and node.id == "sequence" and int(index) < len(node.value):
                node = node.value[int(index)]
                mark = node.start_mark
                continue
            pairs = node.value if node.id == "mapping" else ()
            if not (pair := next((each for each in pairs if folded(str(each[0].value)) == folded(key)), None)):
                break
            mark, node = pair[0].start_mark, pair[1]
        return mark


def _is_json(text: str) -> bool:
    try:
        read_json(text)
    except ValueError:
        return False
    return True


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """By default the last of two equal keys wins, which would silently drop the checks under the first."""
    members = {}
    for key, value in pairs:
        if key in members:
            raise ValueError(f"The key {quoted(key)} is twice in one object.")
        members[key] = value
    return members


_DECODER = json_decoder(object_pairs_hook=_without_repeats)
