"""promptfoo's tests as cases: the prompt, filled with a test's variables, is the input."""

from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from domain.checks import CHECK_TYPES
from domain.checks.registry import MAX_CHECKS
from domain.common.errors import Invalid
from domain.common.fields import place_of, read
from domain.common.wording import shortened
from infrastructure.files.case_files import values
from infrastructure.files.case_files.names import REMARKS, Names, folded
from infrastructure.files.case_files.promptfoo_assertions import checks_of
from infrastructure.files.case_files.promptfoo_files import value_in_file
from infrastructure.files.case_files.promptfoo_variables import Variables
from infrastructure.files.case_files.rows import Warn, ignore_warning

_TEST = Names("description", "vars", "assert", "options", "metadata", "provider", "providers", "threshold", *REMARKS)
_OPTIONS = Names("prefix", "suffix", "provider", "rubricPrompt", "runSerially")
_LIKE_A_CHECK = [folded(name) for name in ("expected", "assert", "checks", *CHECK_TYPES)]


@dataclass(frozen=True)
class Suite:
    """What a configuration's tests share."""

    prompt: str | None = None
    default: dict[str, Any] = field(default_factory=dict)
    folder: Path | None = None
    """Where `file://` starts. An upload has none."""
    label: str | None = None
    """The prompt's, if the configuration has several."""
    warn: Warn = ignore_warning

    def case_of(self, document: object, path: str) -> dict[str, Any]:
        test = read_test(document, path, self.folder)
        variables = Variables(self.default.get("vars", {}) | test["vars"], self.folder)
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
        if any(check["type"] == "rubric" for check in checks):
            self._mind_the_judge(options, path)
        for name in test["vars"]:
            if name not in variables.used and folded(name) not in REMARKS:
                self._refuse_unused(name, place_of(path, f"vars.{name}"))
        return {"design": {"turns": [{"input": message, "checks": checks}]}} | self._labelled(_labels(test, path))

    def _mind_the_judge(self, options: dict[str, Any], path: str) -> None:
        """A prompt for the judge may hold part of the rule, so the test would check less without it."""
        if "rubricPrompt" in options:
            raise Invalid(path, "`options.rubricPrompt` is not supported. Put what it asks in the rubric's `value`.")
        if "provider" in options:
            self.warn("`options.provider` has no effect: rubrics are judged by Testigo's own AI provider.")

    def _labelled(self, labels: dict[str, Any]) -> dict[str, Any]:
        """Each prompt makes a case of each test, so the title says which prompt it is."""
        if self.label is None:
            return labels
        ending = f" ({self.label})"
        titled = (
            {"title": shortened(labels["title"], values.MAX_NAME - len(ending)) + ending} if "title" in labels else {}
        )
        return labels | titled | {"tags": [self.label]}

    def _refuse_unused(self, name: str, path: str) -> None:
        if get_close_matches(folded(name)[:60], _LIKE_A_CHECK, cutoff=0.8):
            raise Invalid(path, "Nothing uses this variable. A check goes in `assert`, or in an `__expected` column.")
        if not self.prompt:
            raise Invalid(path, "Nothing uses this variable. Read the tests through a file that has their `prompts`.")


def read_test(document: object, path: str, folder: Path | None) -> dict[str, Any]:
    test = _TEST.fields(document, path).values
    if "threshold" in test:
        raise Invalid(place_of(path, "threshold"), "A test's threshold is not supported: every check must pass.")
    try:
        if isinstance(test.setdefault("vars", {}), str):
            test["vars"] = value_in_file(test["vars"], folder)
    except ValueError as error:
        raise Invalid(place_of(path, "vars"), str(error)) from None
    if not isinstance(test["vars"], dict):
        raise Invalid(place_of(path, "vars"), "must be a mapping, or a JSON or YAML file that holds one.")
    return test | {"options": _OPTIONS.fields(test.get("options", {}), place_of(path, "options")).values}


def _labels(test: dict[str, Any], path: str) -> dict[str, str]:
    description = read(test.get("description", ""), values.LABELS["description"], place_of(path, "description"))
    return {"title" if len(description) <= values.MAX_NAME else "description": description} if description else {}
