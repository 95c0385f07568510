"""The label of a run, and those of the agents in `agents`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from application.runs.ci.request import MAX_AGENT_LABEL, label_in_file_name
from domain.common.errors import Invalid
from domain.common.fields import Fields, read
from infrastructure.files.ci_file.keys import File, one_line
from infrastructure.files.environment import expand


def read_label(written: object, environment: Mapping[str, str], place: str = "label") -> str | None:
    label = expand(str(read(written, str | int, place)), environment, place)
    if label.secrets:
        raise label.secrets[0].refusal(place, "A label is shown to everyone in the project.")
    return read(label.text, one_line, place) if label.text.strip() else None


def agents_of(file: File, environment: Mapping[str, str]) -> dict[str | None, tuple[str, Any]]:
    """Each agent's place and settings, by its label. A file's one `agent` has no label."""
    if not file.agents:
        return {None: ("agent", file.agent)}
    agents: dict[str | None, tuple[str, Any]] = {}
    taken: dict[str, str] = {}
    for index, written in enumerate(file.agents):
        place = f"agents[{index}]"
        label = _agent_label(Fields(written, place).get("label"), environment, f"{place}.label")
        if (first := taken.setdefault(label_in_file_name(label), place)) != place:
            raise Invalid(f"{place}.label", f"must differ from that of {first} by more than case and punctuation.")
        agents[label] = place, {key: value for key, value in written.items() if key != "label"}
    return agents


def _agent_label(written: object, environment: Mapping[str, str], place: str) -> str:
    label = read_label(written, environment, place) or ""
    if not (label_in_file_name(label) and len(label) <= MAX_AGENT_LABEL):
        raise Invalid(place, f"must have a letter or a digit, and at most {MAX_AGENT_LABEL} characters.")
    return label


@contextmanager
def agent_at(place: str) -> Iterator[None]:
    """Turns a refusal of `agent` into one of the agent at this place."""
    try:
        yield
    except Invalid as error:
        raise Invalid(re.sub(r"^agent\b", place, error.field), error.problem) from None
