"""A failed check, as every report shows it."""

from typing import NamedTuple

from domain.sandboxes.differences import values_by_path
from interface.views.run_shapes import Check


class DifferingPath(NamedTuple):
    path: str
    expected: str
    observed: str


def differing_paths(check: Check) -> list[DifferingPath]:
    """Each path at which the end state differs from a solution's. It is empty for any other check."""
    expected, observed = values_by_path(check.expected), values_by_path(check.observed)
    if list(expected) != list(observed):
        return []
    return [DifferingPath(path, expected[path], observed[path]) for path in expected]


def check_lines(check: Check) -> list[str]:
    lines = [
        f"{path}: expected {expected}, observed {observed}" if expected else path
        for path, expected, observed in differing_paths(check)
    ]
    return lines or [f"expected: {check.expected}", f"observed: {check.observed}"]
