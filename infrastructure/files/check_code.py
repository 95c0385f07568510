"""Puts the source of each `python` check into the check, from the file that its `value` names."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from domain.checks.fields import MAX_TEXT
from domain.common.errors import Invalid
from domain.common.fields import place_of

_TOWARDS_CHECKS = ("design", "turns", "checks")


def with_check_code(value: Any, folder: Path | None, place: str = "", towards: Sequence[str] = _TOWARDS_CHECKS) -> Any:
    """A copy of a case, a scenario, a policy or a list of checks. Nothing is read for an upload: it has no folder."""
    if folder is None or not isinstance(value, list | dict):
        return value
    if isinstance(value, list):
        return [
            with_check_code(item, folder, f"{place}[{index}]", towards) if isinstance(item, dict) else item
            for index, item in enumerate(value)
        ]
    if value.get("type") == "python" and value.get("code") is None:
        file = str(value.get("value")).strip().rpartition(":")[0]
        if file.lower().endswith(".py") and file.isprintable():
            return value | {"code": _code_in(folder / file, place_of(place, "value"))}
    further = {key: towards[towards.index(key.lower()) + 1 :] for key in value if str(key).lower() in towards}
    return value | {key: with_check_code(value[key], folder, place_of(place, key), further[key]) for key in further}


def _code_in(path: Path, place: str) -> str:
    try:
        if not path.is_file():
            raise Invalid(place, f"There is no file {path}.")
        return _read(path, path.stat().st_mtime_ns)
    except OSError as error:
        raise Invalid(place, f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Invalid(place, f"{path} must be text in UTF-8.") from None


@lru_cache(maxsize=64)
def _read(path: Path, modified: int) -> str:
    """Thousands of cases may name one file. One character past the limit is enough for it to be refused."""
    with path.open(encoding="utf-8-sig") as file:
        return file.read(MAX_TEXT + 1)
