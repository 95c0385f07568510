"""Sentences about reports."""

from domain.audit.sentences.evaluations import evaluation_name, evaluator_name
from domain.audit.sentences.registry import Lookup, describe
from domain.evaluations.reports import (
    LANGUAGE_NAMES,
    ReportDownloaded,
    ReportLinkIssued,
    Summary,
    SummaryRewritten,
    SummaryWritten,
)


def _summary(event: SummaryWritten | SummaryRewritten, lookup: Lookup) -> str:
    summary = lookup(Summary, event.originator_id)
    part = f"{evaluator_name(summary.evaluator_id, lookup)} in " if summary.evaluator_id else ""
    return f"summary of {part}{evaluation_name(summary.evaluation_id, lookup)}, in {LANGUAGE_NAMES[event.lang]}"


def _report(event: ReportLinkIssued | ReportDownloaded, lookup: Lookup) -> str:
    return f"the {LANGUAGE_NAMES[event.lang]} report of {evaluation_name(event.evaluation_id, lookup)}"


describe(SummaryWritten, lambda e, lookup: f"got a {_summary(e, lookup)}")
describe(SummaryRewritten, lambda e, lookup: f"replaced the {_summary(e, lookup)}")
describe(ReportLinkIssued, lambda e, lookup: f"made a one-hour link to {_report(e, lookup)}")
describe(
    ReportDownloaded,
    lambda e, lookup: f"{'gave the holder of a link' if e.link_id else 'downloaded'} {_report(e, lookup)}",
)
