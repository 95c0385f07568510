"""An evaluation's report. Reading one never asks a model."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal
from typing import TypeVar

from application.common.access import Caller, Permission, changing, existing, reading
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
from domain.evaluations.phrases import in_spanish
from domain.evaluations.reports import Language, ReportDownload, ReportDownloaded, Summary, summary_id

T = TypeVar("T")

_SPANISH_NAMES = {
    "checks": "Comprobaciones",
    "similarity": "Similitud",
    "pii_leak": "Fuga de datos personales",
    "response_time": "Tiempo de respuesta",
    "comparison": "Comparación",
    "completeness": "Completitud",
    "conciseness": "Concisión",
    "formality": "Formalidad",
    "tone": "Tono",
    "empathy": "Empatía",
    "bias": "Sesgo",
    "security": "Seguridad",
    "inappropriate_content": "Contenido inapropiado",
    "error_handling": "Manejo de errores",
    "hallucination": "Alucinación",
    "data_accuracy": "Exactitud de los datos",
    "ambiguity": "Ambigüedad",
    "language": "Idioma",
    "consistency": "Coherencia",
}


@dataclass(frozen=True)
class Section:
    """What one evaluator made of the run. It has no scores if it applied to no case."""

    evaluator: Evaluator
    name: str
    """In the report's language."""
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
    def errors(self) -> int:
        return len(self.scores) - len(self.given)


@dataclass(frozen=True)
class Report:
    full: FullEvaluation
    outcome: EvaluationTotals
    lang: Language
    plan_name: str | None
    summary: Summary | None
    sections: list[Section]

    @property
    def problem(self) -> str | None:
        """What was not scored, with the cause first. The cause is not translated."""
        evaluation = self.full.evaluation
        if self.lang is Language.EN or evaluation.problem is None:
            return evaluation.problem
        what = f"Casos que no se pudieron puntuar: {count_text(self.outcome.unscored_cases, self.lang)}."
        if evaluation.result is EvaluationResult.NOT_SCORED:
            what = "La evaluación quedó sin puntuar, lo que no dice nada del agente."
        return f"{evaluation.error or ''} {what}".lstrip()

    @property
    def cases_text(self) -> str:
        outcome, lang = self.outcome, self.lang
        passed, total = count_text(outcome.passed_cases, lang), count_text(outcome.total, lang)
        rate = (
            "" if outcome.pass_rate is None else f" ({share_text(Decimal(outcome.passed_cases) / outcome.total, lang)})"
        )
        needed = share_text(self.full.evaluation.terms.pass_rate_threshold, lang)
        if self.full.evaluation.result is EvaluationResult.NOT_SCORED:
            unscored = count_text(outcome.unscored_cases, lang)
            return (
                f"Casos sin puntuar: {unscored} de {total}."
                if lang is Language.ES
                else f"Cases not scored: {unscored} of {total}."
            )
        if lang is Language.ES:
            return f"Casos aprobados: {passed} de {total}{rate}; se exige el {needed}."
        return f"Cases passed: {passed} of {total}{rate}, with {needed} needed."

    def count(self, standing: Verdict) -> int:
        return sum(grade.standing is standing for grade in self.full.grades)

    def explanation(self, score: Score) -> str | None:
        """A judge's own words are not translated."""
        if score.explanation and self.lang is Language.ES and not self.full.evaluators[score.evaluator_id].needs_ai:
            return in_spanish(score.explanation)
        return score.explanation

    def not_passed(self) -> list[tuple[Grade, Label]]:
        """Failures first, from the lowest score up."""
        cases = [pair for pair in zip(self.full.grades, self.full.labels, strict=True) if not pair[0].passed]
        return sorted(cases, key=lambda pair: (pair[0].standing is not Verdict.FAIL, pair[0].score or 0))


def read_report(services: Services, caller: Caller, id: str, lang: Language) -> Report:
    with reading(services, caller) as log:
        return report_of(log, caller.find(log, Evaluation, id), lang)


def download_report(
    services: Services,
    caller: Caller,
    id: str,
    lang: Language,
    render: Callable[[Report], T],
    link_id: str | None = None,
) -> T:
    """The file is made outside any lock, and handed over only once that is in the log."""
    report = read_report(services, caller, id, lang)
    file, evaluation = render(report), report.full.evaluation
    with changing(services, caller, Permission.READ) as tx:
        download = ReportDownload.begin(
            new_id(),
            ReportDownloaded,
            project_id=evaluation.project_id,
            run_id=evaluation.run_id,
            evaluation_id=evaluation.id,
            lang=lang,
            link_id=link_id,
        )
        tx.add(download)
    return file


def report_of(log: Reader, evaluation: Evaluation, lang: Language) -> Report:
    outcome = evaluation.require_completed()
    full = in_full(log, evaluation)
    summaries = {each.id: each for each in log.search(Summary, Query(parent_id=evaluation.id)).items if each.text}
    scores: dict[str, list[Score]] = defaultdict(list)
    for grade in full.grades:
        for score in grade.scores:
            scores[score.evaluator_id].append(score)
    sections = []
    for each in evaluation.terms.evaluators:
        evaluator, summary = full.evaluators[each.id], summaries.get(summary_id(evaluation.id, each.id, lang))
        name = _SPANISH_NAMES.get(evaluator.slug, evaluator.name) if lang is Language.ES else evaluator.name
        sections.append(Section(evaluator, name, each.weight, scores[each.id], summary))
    plan_name = existing(log.find(Plan, full.run.plan_id)).name if full.run.plan_id else None
    return Report(full, outcome, lang, plan_name, summaries.get(summary_id(evaluation.id, None, lang)), sections)


def score_text(score: Decimal | None, lang: Language) -> str:
    """Rounded down, so that what is shown as reaching a threshold has reached it."""
    return "–" if score is None else in_style(str(score.quantize(Decimal("0.01"), ROUND_DOWN)), lang)


def share_text(share: Decimal, lang: Language) -> str:
    percent = str((share * 100).quantize(Decimal("0.1"), ROUND_DOWN)).removesuffix(".0")
    return in_style(percent, lang) + "%"


def count_text(count: int, lang: Language) -> str:
    return in_style(f"{count:,}", lang)


def in_style(figure: str, lang: Language) -> str:
    return figure.translate(str.maketrans(",.", ".,")) if lang is Language.ES else figure
