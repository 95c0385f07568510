"""Top-level keys of a CI file that the command line replaces for one run."""

from collections.abc import Sequence
from pathlib import Path

from domain.common.errors import Invalid, did_you_mean
from infrastructure.files.ci_file.keys import File, read_file
from infrastructure.files.sources import load
from infrastructure.files.yaml_files import read_yaml_with_checks

Replacements = Sequence[str]
"""Each is KEY=VALUE, where the value is YAML."""

_AGENT_KEYS = {"agent", "agents"}


def load_file(path: Path, replaced: Replacements = ()) -> File:
    """`agent` and `agents` take each other's place."""
    document, given = load(path)[0], dict(map(_key_and_value, replaced))
    if isinstance(document, dict):
        dropped = _AGENT_KEYS if given.keys() & _AGENT_KEYS else ()
        document = {key: value for key, value in document.items() if key not in dropped} | given
    return read_file(document)


def _key_and_value(replacement: str) -> tuple[str, object]:
    key, equals, value = replacement.partition("=")
    if not equals:
        raise Invalid("--set", "Give KEY=VALUE, such as repeats=5.")
    if key not in File.__struct_fields__:
        hint = did_you_mean(key, File.__struct_fields__) or f" They are {', '.join(File.__struct_fields__)}."
        raise Invalid("--set", f"Only a key at the top of the file can be set.{hint}")
    try:
        return key, read_yaml_with_checks(value.encode(errors="surrogateescape"))
    except Invalid as error:
        raise Invalid(f"--set {key}", error.problem) from None
