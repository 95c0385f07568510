"""Fills `{{name}}` with an object's id and `{{date:+45d}}` with a UTC date. All other braces are plain text."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from domain.common.errors import Invalid
from domain.common.json_paths import follow
from domain.common.json_values import as_text
from domain.sandboxes.stage import Stage
from domain.sandboxes.times import day, relative_time

_PLACEHOLDER = re.compile(r"\{\{([^{}]+)\}\}")


def filled(text: str, ids: Mapping[str, str], now: int, field: str) -> str:
    def fill(match: re.Match[str]) -> str:
        name = match[1].strip()
        if name.startswith("date:"):
            return day(relative_time(name.removeprefix("date:").strip(), now, field))
        return ids.get(name, match[0])

    return _PLACEHOLDER.sub(fill, text)


def filled_check(value: Any, stage: Stage, place: str) -> Any:
    """A check can also name a field of an object, as in `{{plan.items.data.0.id}}`."""
    if isinstance(value, dict):
        return {key: filled_check(each, stage, f"{place}.{key}") for key, each in value.items()}
    if isinstance(value, list):
        return [filled_check(each, stage, f"{place}[{index}]") for index, each in enumerate(value)]
    if not isinstance(value, str):
        return value
    refuse_misspelt(value, stage.ids, place)
    fields = {}
    for written in map(str.strip, _PLACEHOLDER.findall(value)):
        name, *steps = re.findall(r"[^.\[\]]+", written) or [""]
        if steps and name in stage.ids and written not in stage.ids:
            if not (found := follow(steps, stage.account[stage.ids[name]])):
                raise Invalid(place, f"'{name}' has no field {'.'.join(steps)}.")
            fields[written] = as_text(found[0])
    return filled(value, {**stage.ids, **fields}, stage.now, place)


def refuse_misspelt(text: str, ids: Mapping[str, str], field: str, most: int = 20) -> None:
    """Refuses a placeholder that is nearly an object's name, since the agent would get it in place of an id."""
    names = dict.fromkeys(name.strip() for name in _PLACEHOLDER.findall(text))
    for name in [name for name in names if name not in ids and name.isidentifier()][:most]:
        if nearest := get_close_matches(name, ids, n=1, cutoff=0.8):
            raise Invalid(field, f"Nothing in the account is named '{name}'. Did you mean '{nearest[0]}'?")
