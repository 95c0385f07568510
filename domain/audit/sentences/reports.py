"""Sentences about reports."""

from domain.audit.sentences.evaluations import evaluation_name, evaluator_name
from domain.audit.sentences.registry import Cast, tell
from domain.evaluations.reports import (
    Language,
    ReportDownloaded,
    ReportLinkIssued,
    Summary,
    SummaryRewritten,
    SummaryWritten,
)

_LANGUAGES = {Language.EN: "English", Language.ES: "Spanish"}


def _summary(event: SummaryWritten | SummaryRewritten, cast: Cast) -> str:
    summary = cast(Summary, event.originator_id)
    part = f"{evaluator_name(summary.evaluator_id, cast)} in " if summary.evaluator_id else ""
    return f"summary of {part}{evaluation_name(summary.evaluation_id, cast)}, in {_LANGUAGES[event.lang]}"


def _report(event: ReportLinkIssued | ReportDownloaded, cast: Cast) -> str:
    return f"the {_LANGUAGES[event.lang]} report of {evaluation_name(event.evaluation_id, cast)}"


tell(SummaryWritten, lambda e, cast: f"got a {_summary(e, cast)}")
tell(SummaryRewritten, lambda e, cast: f"replaced the {_summary(e, cast)}")
tell(ReportLinkIssued, lambda e, cast: f"made a one-hour link to {_report(e, cast)}")
tell(
    ReportDownloaded, lambda e, cast: f"{'gave the holder of a link' if e.link_id else 'downloaded'} {_report(e, cast)}"
)
