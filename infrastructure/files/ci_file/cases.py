"""`cases`: from files or written in place, with the environment filled into their probes."""

from collections.abc import Mapping
from os.path import isfile
from pathlib import Path
from typing import Any

from domain.agents.connections.config import Place
from domain.agents.connections.scrubbing import Scrubber
from domain.agents.connections.secrets import hidden_spans
from domain.common.errors import Invalid
from infrastructure.files.case_files import cases_in, read_cases, require_distinct
from infrastructure.files.case_files.rows import Warn
from infrastructure.files.ci_file.environment import Secret, expand, spelt, with_texts
from infrastructure.files.ci_file.files import within

_PROBE_FIELDS: dict[str | int, str] = {"url": "base_url", "auth": "auth_config"}


def cases_of(
    written: object, source: Path, environment: Mapping[str, str], warn: Warn
) -> tuple[Mapping[str, Any], ...]:
    entries = [written] if isinstance(written, str) else written
    with within(source):
        if not isinstance(entries, list):
            raise Invalid("cases", "must be the path of a case file, a list of paths, or a list of cases.")
        paths = [source.parent / entry for entry in entries if isinstance(entry, str)]
        if 0 < len(paths) < len(entries):
            raise Invalid("cases", "has both paths and cases. List only paths, or only cases.")
        for path in paths:
            if not isfile(path):  # noqa: PTH113, since Path.is_file raises for a name that is too long.
                raise Invalid("cases", f"There is no file {path}.")
    if not entries:
        return ()
    rows = [row for path in paths for row in read_cases(path, warn)] if paths else cases_in(entries, source, "cases")
    require_distinct(rows)
    return tuple(_filled(row.given, str(row.place), environment) for row in rows)


def _filled(given: Mapping[str, Any], place: str, environment: Mapping[str, str]) -> Mapping[str, Any]:
    design = given.get("design") or {}
    if design.get("probe") is None:
        return given
    return {**given, "design": {**design, "probe": _probe(design["probe"], f"{place}, probe", environment)}}


def _probe(written: object, field: str, environment: Mapping[str, str]) -> Any:
    """A probe cannot name secret variables, so a secret has to be in a place that is kept as one."""
    from domain.cases.probes import parse_probe, validated_probe  # Slow to import.

    secrets: list[tuple[Place, Secret]] = []

    def expanded(place: Place, source: str) -> str:
        result = expand(source, environment, spelt(field, place))
        secrets.extend((place, secret) for secret in result.secrets)
        return result.text

    document = with_texts(written, expanded)
    try:
        hidden = hidden_spans(validated_probe(parse_probe(document, field), None, field).request)
    except Invalid as error:
        raise Invalid(error.field, Scrubber(secret.value for _, secret in secrets).text(error.problem)) from None
    for place, secret in secrets:
        root = _PROBE_FIELDS.get(place[0])
        if not secret.is_within(hidden.get((root, *place[1:]) if root else ("message_config", *place), ())):
            raise secret.refusal(spelt(field, place), "Put it in the probe's auth or headers.")
    return document
