"""Filling a promptfoo test's variables into its prompt, into its assertions and into each other."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from domain.cases.design import MAX_TEXT
from domain.common.errors import did_you_mean
from domain.common.json_values import as_text
from infrastructure.files.case_files.names import REMARKS, folded
from infrastructure.files.case_files.promptfoo_files import names_file, text_in_file
from infrastructure.files.case_files.rows import quoted

MAX_DEPTH = 20

_VARIABLE = re.compile(r"\{\{\s*([^\W\d]\w*)\s*\}\}")
_LOGIC = re.compile(r"\{[{%#].{0,40}")
_TAG = re.compile(r"\{[{%]([^{}]{1,200})\}")


class Variables:
    def __init__(self, given: dict[str, Any], folder: Path | None) -> None:
        self._given, self._folder = given, folder
        self._filling: list[str] = []
        self.used: dict[str, str] = {}
        """The text of each variable that has been filled in."""

    def render(self, template: str) -> str:
        """`file://` gives the file's text, which is data and not a template."""
        if names_file(template):
            return text_in_file(template, self._folder)
        require_plain(template)
        return _filled(template, lambda found: self._text(found[1]))

    def only(self, own: dict[str, Any]) -> str:
        """The single variable, which is the input when there is no prompt."""
        names = [name for name in own or self._given if folded(name) not in REMARKS]
        names = [name for name in names if folded(name) in ("input", "prompt")] or names
        if len(names) != 1:
            raise ValueError("Without `prompts`, a test needs exactly one variable, or one called `input`.")
        return self._text(names[0])

    def _text(self, name: str) -> str:
        if name in self._filling:
            raise ValueError(f"The variable {quoted(name)} leads back to itself.")
        if len(self._filling) > MAX_DEPTH:
            raise ValueError(f"Variables are nested more than {MAX_DEPTH} deep.")
        if name not in self.used and names_file(written := self._written(name)):
            self.used[name] = text_in_file(written, self._folder)
        if name not in self.used:
            self._filling.append(name)
            self.used[name] = self._with_other_variables(self._written(name))
            self._filling.pop()
        return self.used[name]

    def _written(self, name: str) -> str:
        value = self._given.get(name)
        if value is None:
            hint = "" if name in self._given else did_you_mean(name[:60], self._given)
            raise ValueError(f"The variable {quoted(name)} has no value.{hint}")
        if isinstance(value, list | dict):
            raise ValueError(f"The variable {quoted(name)} must be one text. Write a test for each value.")
        return as_text(int(value) if isinstance(value, float) and value.is_integer() else value)

    def _with_other_variables(self, value: str) -> str:
        """Braces that name no variable are sent as they are: a test may be about template injection."""
        for tag in _TAG.finditer(_VARIABLE.sub("…", value)):
            if any(word in self._given or word == "env" for word in re.findall(r"(?<![\w.])\w+", tag[1])):
                require_plain(tag[0])
        return _filled(value, lambda found: self._text(found[1]) if found[1] in self._given else found[0])


def require_plain(template: str) -> None:
    if logic := _LOGIC.search(_VARIABLE.sub("…", template)):
        raise ValueError(f"Nunjucks logic, as in {quoted(logic[0])}, is not supported: only plain {{{{name}}}} is.")


def _filled(template: str, text_of: Callable[[re.Match[str]], str]) -> str:
    pieces = _VARIABLE.split(template)
    pieces[1::2] = map(text_of, _VARIABLE.finditer(template))
    if len(pieces) > 1 and sum(map(len, pieces)) > MAX_TEXT:
        raise ValueError(f"With its variables filled in, a text can have at most {MAX_TEXT:,} characters.")
    return "".join(pieces)
