"""The cases of a CI file by name, without its agent's settings, its worlds or a store."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from domain.cases.case import Label
from domain.cases.design import first_input_of
from domain.cases.reply_case import case_label
from domain.cases.selection import ListedCase, list_cases
from domain.common.errors import Invalid
from infrastructure.files.case_files.rows import ignore_warning
from infrastructure.files.ci_file.cases import rows_of
from infrastructure.files.ci_file.replacing import Replacements, load_file
from infrastructure.files.ci_file.scenarios import read_scenarios
from infrastructure.files.scenario_library import built_in_scenarios
from infrastructure.files.sources import within


def list_ci_file(path: Path, replaced: Replacements = ()) -> list[ListedCase]:
    with within(path):
        file = load_file(path, replaced)
    cases = [row.given for row in rows_of(file.cases, path, ignore_warning)]
    if listed := listed_cases(cases, *read_scenarios(file.scenarios, path)):
        return listed
    raise Invalid(str(path), "There is nothing to run. Give cases, scenarios or both.")


def listed_cases(
    cases: Sequence[Mapping[str, Any]], keys: Sequence[str], scenarios: Sequence[Mapping[str, Any]]
) -> list[ListedCase]:
    """In the order of a run. A scenario that only the project has is known here by nothing but its key."""
    library = {each.key: Label(each.name, each.key, each.family) for each in built_in_scenarios()} if keys else {}
    labels = dict(library) if "all" in keys else {}
    labels |= {key: library.get(key, Label(key, key)) for key in keys if key != "all"}
    for each in scenarios:
        key = each["key"]
        labels[key] = Label(str(each.get("name") or key), key, str(each.get("family") or key.partition("_")[0]))
    named = [
        (case_label(each.get("title"), first_input_of(each["design"]), each.get("category")), each.get("tags", ()))
        for each in cases
    ]
    return list_cases([*named, *((label, ()) for label in labels.values())])
