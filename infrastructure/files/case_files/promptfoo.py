"""promptfoo's tests as cases: the prompt, filled with a test's variables, is the input."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from domain.checks import CHECK_TYPES
from domain.checks.registry import MAX_CHECKS
from domain.common.errors import Invalid
from domain.common.fields import place_of, read
from infrastructure.files.case_files import values
from infrastructure.files.case_files.files import read_text, require_folder
from infrastructure.files.case_files.names import REMARKS, Names, folded
from infrastructure.files.case_files.promptfoo_assertions import checks_of
from infrastructure.files.case_files.promptfoo_variables import Variables, require_plain
from infrastructure.files.case_files.rows import quoted

_TEST = Names("description", "vars", "assert", "options", "metadata", "provider", "providers", "threshold", *REMARKS)
_OPTIONS = Names("prefix", "suffix", "provider", "rubricPrompt", "runSerially")
_PROMPT_FILE = re.compile(r"file://(.*)|([^\s{]+\.(?:txt|md|j2|jsonl?|ya?ml|[cm]?js|ts|py|csv)(?::\w+)?)")
_LIKE_A_CHECK = [folded(name) for name in ("expected", "assert", "checks", *CHECK_TYPES)]


@dataclass(frozen=True)
class Suite:
    """What a configuration's tests share."""

    prompt: str | None = None
    default: dict[str, Any] = field(default_factory=dict)

    def case_of(self, document: object, path: str) -> dict[str, Any]:
        test = read_test(document, path)
        variables = Variables(self.default.get("vars", {}) | test["vars"])
        options = self.default.get("options", {}) | test["options"]
        try:
            prompt = variables.render(self.prompt) if self.prompt else variables.only(test["vars"])
            ends = [variables.render(values.text(options.get(end, ""))) for end in ("prefix", "suffix")]
            message = values.message(ends[0] + prompt + ends[1])
        except ValueError as error:
            raise Invalid(place_of(path, "vars"), str(error)) from None
        checks = checks_of(self.default.get("assert", []), "defaultTest.assert", variables.render)
        checks += checks_of(test.get("assert", []), place_of(path, "assert"), variables.render)
        if len(checks) > MAX_CHECKS:
            raise Invalid(place_of(path, "assert"), f"A case has at most {MAX_CHECKS} checks.")
        for name in test["vars"]:
            if name not in variables.used and folded(name) not in REMARKS:
                self._refuse_unused(name, place_of(path, f"vars.{name}"))
        return {"design": {"turns": [{"input": message, "checks": checks}]}} | _labels(test, path)

    def _refuse_unused(self, name: str, path: str) -> None:
        if get_close_matches(folded(name)[:60], _LIKE_A_CHECK, cutoff=0.8):
            raise Invalid(path, "Nothing uses this variable. A check goes in `assert`, or in an `__expected` column.")
        if not self.prompt:
            raise Invalid(path, "Nothing uses this variable. Read the tests through a file that has their `prompts`.")


def read_test(document: object, path: str) -> dict[str, Any]:
    test = _TEST.fields(document, path).values
    if "threshold" in test:
        raise Invalid(place_of(path, "threshold"), "A test's threshold is not supported: every check must pass.")
    if not isinstance(test.setdefault("vars", {}), dict):
        raise Invalid(place_of(path, "vars"), "must be a mapping. Variables are not loaded from a file.")
    return test | {"options": _OPTIONS.fields(test.get("options", {}), place_of(path, "options")).values}


def read_prompt(prompts: object, folder: Path | None) -> str:
    listed = prompts if isinstance(prompts, list) else [prompts]
    prompt = listed[0] if len(listed) == 1 else None
    if isinstance(prompt, dict) and prompt.keys() <= {"id", "label", "raw"}:
        prompt = prompt.get("raw") or prompt.get("id")
    if not isinstance(prompt, str):
        raise Invalid("prompts", "Exactly one prompt, as text, is supported. Make a file for each of several prompts.")
    if named := _PROMPT_FILE.fullmatch(prompt):
        file = require_folder(folder) / (named[1] or named[2] or "")
        if file.suffix not in (".txt", ".md", ".j2"):
            raise Invalid("prompts", f"The prompt {quoted(prompt)} is not supported: a file is .txt, .md or .j2.")
        try:
            prompt = read_text(file).strip()
        except Invalid as error:
            raise Invalid("prompts", error.detail) from None
        if file.suffix == ".txt" and "---" in map(str.strip, prompt.split("\n")):
            raise Invalid("prompts", f"{file.name} has several prompts, divided by ---. Exactly one is supported.")
    if not prompt.strip() or re.match(r'\s*(?:\[\s*\{\s*"(?:role|content)"|- role:|exec:|\w+://)', prompt):
        raise Invalid("prompts", "The prompt must be the text of one message: not empty, a chat, a command or a URL.")
    try:
        require_plain(prompt)
    except ValueError as error:
        raise Invalid("prompts", str(error)) from None
    return prompt


def _labels(test: dict[str, Any], path: str) -> dict[str, str]:
    description = read(test.get("description", ""), values.LABELS["description"], place_of(path, "description"))
    return {"title" if len(description) <= values.MAX_NAME else "description": description} if description else {}
