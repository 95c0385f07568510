"""An evaluation's report. Reading one never asks a model."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

from application.common.access import Caller, Permission, changing, existing, reading
from application.common.locale import ENGLISH, Locale
from application.common.services import Services
from application.evaluations.reading import FullEvaluation, in_full
from application.ports.store import Query, Reader
from domain.cases.case import Label
from domain.cases.plans import Plan
from domain.common.aggregates import new_id
from domain.common.verdicts import Verdict
from domain.evaluations.evaluation import Evaluation, EvaluationResult, EvaluationTotals, Score
from domain.evaluations.evaluators import Evaluator
from domain.evaluations.grading import Grade, rounded
from domain.evaluations.phrases import explain, upcast
from domain.evaluations.reports import ReportDownload, ReportDownloaded, Summary, summary_id

T = TypeVar("T")


@dataclass(frozen=True)
class Section:
    """One evaluator's part of a report. It has no scores if the evaluator applied to no case."""

    evaluator: Evaluator
    name: str
    """The evaluator's name in the report's language."""
    weight: Decimal
    scores: Sequence[Score]
    summary: Summary | None

    @property
    def given(self) -> list[Decimal]:
        return [each.score for each in self.scores if each.score is not None]

    @property
    def mean(self) -> Decimal | None:
        return rounded(sum(given, Decimal(0)) / len(given)) if (given := self.given) else None

    @property
    def passed(self) -> int:
        return sum(each.passed for each in self.scores)

    @property
    def missed(self) -> int:
        return len(self.given) - self.passed

    @property
    def errors(self) -> int:
        return len(self.scores) - len(self.given)


@dataclass(frozen=True)
class Report:
    full: FullEvaluation
    outcome: EvaluationTotals
    locale: Locale
    plan_name: str | None
    summary: Summary | None
    sections: list[Section]

    @property
    def problem(self) -> str | None:
        return self.full.evaluation.describe_problem(self.locale.translate, self.locale.number)

    @property
    def cases_text(self) -> str:
        outcome, _, number, share = self.outcome, self.locale.translate, self.locale.number, self.locale.share
        total, needed = number(outcome.total), share(self.full.evaluation.terms.pass_rate_threshold)
        if self.full.evaluation.result is EvaluationResult.NOT_SCORED:
            return _("Cases not scored: {count} of {total}.", count=number(outcome.unscored_cases), total=total)
        rate = "" if outcome.pass_rate is None else f" ({share(Decimal(outcome.passed_cases) / outcome.total)})"
        counts = {"count": number(outcome.passed_cases), "total": total}
        return _("Cases passed: {count} of {total}{rate}, with {needed} needed.", **counts, rate=rate, needed=needed)

    def count(self, verdict: Verdict) -> int:
        return sum(grade.verdict is verdict for grade in self.full.grades)

    def explanation(self, score: Score) -> str | None:
        """A judge's own words are not translated."""
        if not score.explanation or self.locale is ENGLISH or self.full.evaluators[score.evaluator_id].needs_ai:
            return score.explanation
        return explain(score.phrases or upcast(score.explanation), self.locale.translate)

    def not_passed(self) -> list[tuple[Grade, Label]]:
        """Failed cases come first, starting with the lowest score."""
        cases = [pair for pair in zip(self.full.grades, self.full.labels, strict=True) if not pair[0].passed]
        return sorted(cases, key=lambda pair: (pair[0].verdict is not Verdict.FAIL, pair[0].score or 0))


def read_report(services: Services, caller: Caller, id: str, locale: Locale) -> Report:
    with reading(services, caller) as log:
        return report_of(log, caller.find(log, Evaluation, id), locale)


def download_report(
    services: Services,
    caller: Caller,
    id: str,
    locale: Locale,
    render: Callable[[Report], T],
    link_id: str | None = None,
) -> T:
    """The file is made outside any lock, and handed over only once the download is in the log."""
    report = read_report(services, caller, id, locale)
    file, ids = render(report), report.full.evaluation.owner_ids
    with changing(services, caller, Permission.READ) as tx:
        tx.add(ReportDownload.begin(new_id(), ReportDownloaded, **ids, lang=locale.lang, link_id=link_id))
    return file


def report_of(log: Reader, evaluation: Evaluation, locale: Locale) -> Report:
    outcome = evaluation.require_completed()
    full = in_full(log, evaluation)
    summaries = {each.id: each for each in log.search(Summary, Query(parent_id=evaluation.id)).items if each.text}
    scores: dict[str, list[Score]] = defaultdict(list)
    for grade in full.grades:
        for score in grade.scores:
            scores[score.evaluator_id].append(score)
    sections = []
    for each in evaluation.terms.evaluators:
        evaluator, summary = full.evaluators[each.id], summaries.get(summary_id(evaluation.id, each.id, locale.lang))
        name = evaluator.translated_name(locale.translate)
        sections.append(Section(evaluator, name, each.weight, scores[each.id], summary))
    plan_name = existing(log.find(Plan, full.run.plan_id)).name if full.run.plan_id else None
    summary = summaries.get(summary_id(evaluation.id, None, locale.lang))
    return Report(full, outcome, locale, plan_name, summary, sections)
