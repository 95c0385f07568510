"""The wording of a comparison that the terminal and Markdown share."""

from domain.common.wording import counted
from domain.runs.comparison import Change
from interface.views.comparisons import RunComparison, ScenarioChange


def changed_tests(comparison: RunComparison) -> dict[str, list[ScenarioChange]]:
    """By heading, the cases whose results cannot be taken at face value, because the tests themselves changed."""
    edited = [
        case
        for case in comparison.scenarios
        if case.definition_changed and not (case.world_changed or case.policy_changed)
    ]
    in_edited_world = [case for case in comparison.scenarios if case.world_changed]
    missing = [case for case in comparison.scenarios if case.change is Change.REMOVED]
    found = {
        "Edited": edited,
        "World edited": in_edited_world,
        "Policy changed": [case for case in comparison.scenarios if case.policy_changed],
        "Removed": [] if comparison.head.partial else missing,
    }
    return {heading: cases for heading, cases in found.items() if cases}


def policies_text(comparison: RunComparison) -> str | None:
    """A key is snake_case, so it is safe between Markdown's backticks."""
    changes = ", ".join(f"`{each.key}` was {each.change}" for each in comparison.changed_policies)
    return f"The runs were held to different policies: {changes}." if changes else None


def change_name(change: Change, comparison: RunComparison) -> str:
    """A run with `--only-failed` lacks cases that its file still has."""
    if change is Change.REMOVED and comparison.head.partial:
        return "not run again"
    return change.replace("_", " ")


def in_both_text(comparison: RunComparison) -> str | None:
    """None if both runs ran every case, so that their own pass rates can be compared."""
    both = comparison.in_both
    if both.cases == len(comparison.scenarios):
        return None
    if not both.cases:
        return "No case ran in both, so the pass rates cannot be compared."
    passed = f"{both.base_passed:,} passed before and {both.head_passed:,} now"
    return f"Of the {counted(both.cases, 'case')} that both ran, {passed}."
