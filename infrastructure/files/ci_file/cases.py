"""`cases`: from files or written in place, with the environment filled into their probes."""

from collections.abc import Mapping, Sequence
from os.path import isfile
from pathlib import Path
from typing import Any

from domain.agents.connections.secrets import hidden_spans
from domain.common.errors import Invalid
from domain.common.fields import place_text, read
from infrastructure.files.case_files import cases_in, read_cases, require_distinct
from infrastructure.files.case_files.mappings import FieldMapping, parse_mapping
from infrastructure.files.case_files.rows import CaseRow, Warn
from infrastructure.files.ci_file.spelling import config_place
from infrastructure.files.environment import expand_all, without_secrets
from infrastructure.files.sources import within


def cases_of(
    written: object, source: Path, environment: Mapping[str, str], warn: Warn
) -> tuple[Mapping[str, Any], ...]:
    return tuple(_filled(row.given, f"{row.place}, probe", environment) for row in rows_of(written, source, warn))


def rows_of(written: object, source: Path, warn: Warn) -> Sequence[CaseRow]:
    entries = [written] if isinstance(written, str | dict) else written
    with within(source):
        if not isinstance(entries, list) or (isinstance(written, dict) and "file" not in written):
            raise Invalid("cases", "must be the path of a case file, a `file` with its mapping, or a list.")
        places = [f"cases[{index}]" if entries is written else "cases" for index in range(len(entries))]
        files = [
            _file(each, place, source.parent) for each, place in zip(entries, places, strict=True) if _is_file(each)
        ]
        if 0 < len(files) < len(entries):
            raise Invalid("cases", "has both paths and cases. List only paths, or only cases.")
    if not entries:
        return ()
    rows = [row for path, mapping in files for row in read_cases(path, warn, mapping)]
    rows = rows or cases_in(entries, source, "cases", warn)
    require_distinct(rows)
    return rows


def _is_file(entry: object) -> bool:
    return isinstance(entry, str) or (isinstance(entry, dict) and "file" in entry)


def _file(entry: str | dict[str, Any], place: str, folder: Path) -> tuple[Path, FieldMapping | None]:
    settings = {"file": entry} if isinstance(entry, str) else dict(entry)
    path = folder / read(settings.pop("file"), str, f"{place}.file")
    if not isfile(path):  # noqa: PTH113, since Path.is_file raises for a name that is too long.
        raise Invalid("cases", f"There is no file {path}.")
    return path, parse_mapping(settings, place) if settings else None


def _filled(given: Mapping[str, Any], field: str, environment: Mapping[str, str]) -> Mapping[str, Any]:
    design = given["design"]
    if "probe" not in design:
        return given
    return {**given, "design": {**design, "probe": _probe(design["probe"], field, environment)}}


def _probe(written: object, field: str, environment: Mapping[str, str]) -> Any:
    """A probe cannot name secret variables, so a secret has to be in a place that is kept as one."""
    from domain.cases.probes import parse_probe, validated_probe  # Slow to import.

    document, texts = expand_all(written, environment, field)
    try:
        hidden = hidden_spans(validated_probe(parse_probe(document, field), None, field).request)
    except Invalid as error:
        raise without_secrets(error, texts) from None
    for place, expanded in texts.items():
        spans = hidden.get(config_place(place, {}), ())
        if exposed := [secret for secret in expanded.secrets if not secret.is_within(spans)]:
            raise exposed[0].refusal(place_text(field, place), "Put it in the probe's auth or headers.")
    return document
