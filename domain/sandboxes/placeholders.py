"""Fills `{{name}}` with an object's id and `{{date:+45d}}` with a UTC date. All other braces are plain text."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from domain.common.errors import Invalid
from domain.sandboxes.times import day, relative_time

_PLACEHOLDER = re.compile(r"\{\{([^{}]+)\}\}")


def filled(text: str, ids: Mapping[str, str], now: int, field: str) -> str:
    def fill(match: re.Match[str]) -> str:
        name = match[1].strip()
        if name.startswith("date:"):
            return day(relative_time(name.removeprefix("date:").strip(), now, field))
        return ids.get(name, match[0])

    return _PLACEHOLDER.sub(fill, text)


def refuse_misspelt(text: str, ids: Mapping[str, str], field: str, most: int = 20) -> None:
    """Refuses a placeholder that is nearly an object's name, since the agent would get it in place of an id."""
    names = dict.fromkeys(name.strip() for name in _PLACEHOLDER.findall(text))
    for name in [name for name in names if name not in ids and name.isidentifier()][:most]:
        if nearest := get_close_matches(name, ids, n=1, cutoff=0.8):
            raise Invalid(field, f"Nothing in the account is named '{name}'. Did you mean '{nearest[0]}'?")
