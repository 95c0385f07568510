"""A grading, as the command and the reports word it."""

from collections.abc import Iterator

from domain.common.wording import counted
from interface.views.gradings import GradedCheck, GradingDetail, GradingResult

IMPORTED = "These conversations were imported. Testigo did not see them happen, and has only the file's word for them."
MODEL_JUDGED = "Some of these verdicts rest on a model's judgement."


def source_text(grading: GradingDetail) -> str:
    if grading.import_id:
        return "imported conversations"
    if grading.start:
        return f"the runs that ended from {_minute(grading.start)} to {_minute(grading.end or grading.created_at)} UTC"
    return counted(len(grading.run_ids), "run")


def notes_on(grading: GradingDetail) -> Iterator[str]:
    """What a reader must know besides the counts."""
    if grading.reason:
        yield grading.reason
    if grading.unmatched_tools:
        yield f"No conversation had a tool that matches {', '.join(grading.unmatched_tools)}. Check the spelling."
    if grading.import_id:
        yield IMPORTED
    if grading.model_judged:
        yield MODEL_JUDGED


def title_of(result: GradingResult) -> str:
    return f"{result.name} (run {result.run_number}, attempt {result.attempt_no})" if result.run_id else result.name


def check_heading(check: GradedCheck) -> str:
    places = [f"{unit} {number}" for unit, number in (("turn", check.turn), ("call", check.call)) if number]
    return ", ".join([check.name, *places]) + (" (judged by a model)" if check.model_judged else "")


def result_lines(result: GradingResult) -> Iterator[str]:
    for check in result.failed_checks:
        yield from (check_heading(check), f"  expected: {check.expected}", f"  observed: {check.observed}")
    if not result.failed_checks:
        yield reason_of(result)


def reason_of(result: GradingResult) -> str:
    return result.reason or "The conversation was erased after it was graded."


def _minute(time: str) -> str:
    return time[:16].replace("T", " ")
