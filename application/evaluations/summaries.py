"""Summaries of an evaluation: by the AI provider, or by rule if there is none. They change no result."""

from dataclasses import dataclass
from decimal import Decimal

from application.common.access import Caller, Permission, changing, reading
from application.common.idempotency import once, replayed
from application.common.services import Services
from application.evaluations.reports import Report, Section, count_text, report_of, score_text
from application.identity.ai_provider import ask, provider_of
from application.identity.organizations import organization_of, require_quota
from application.ports.ai import Completion
from application.ports.store import EventQuery
from domain.audit.erasure import ErasurePerformed
from domain.common.errors import AiFailed, Conflict, NotFound
from domain.common.events import Meter
from domain.common.model_calls import Purpose
from domain.common.verdicts import Verdict
from domain.evaluations.evaluation import Evaluation, EvaluationResult
from domain.evaluations.grading import commonest_error
from domain.evaluations.reports import Language, Summary, SummaryRewritten, SummaryWritten, summary_id
from domain.identity.organizations import Feature

MAX_TEXT = 4000
_MAX_TOKENS = 700
_EVALUATORS_SHOWN = 25
_SCORES_SHOWN = 15

_INSTRUCTIONS = (
    "You summarise {what} of an AI agent, for the team that owns the agent. `result` states the outcome, which is "
    "final: agree with it. Scores go from 0 to 1. `lowest_scores` is only a sample. Say the result first, then what "
    "the weak scores have in common, then what to mend first. Use only what the document holds. "
    "Write at most 180 words of plain text in {language}, with no Markdown."
)
_LANGUAGES = {Language.EN: "English", Language.ES: "Spanish"}
_PHRASES = {
    "passed": ("The evaluation passed.", "La evaluación fue aprobada."),
    "failed": ("The evaluation did not pass.", "La evaluación no fue aprobada."),
    "inconclusive": ("The evaluation is inconclusive.", "La evaluación no es concluyente."),
    "mean": ("The mean score is {}, and the pass mark {}.", "La puntuación media es {} y la nota mínima, {}."),
    "not_evaluated": (
        "Cases that could not be evaluated, and so did not pass: {}.",
        "Casos que no se pudieron evaluar, y por eso no aprobaron: {}.",
    ),
    "weakest": (
        "Most scores under the mark came from: {}.",
        "Las puntuaciones bajo el mínimo vienen sobre todo de: {}.",
    ),
    "share": ("{} ({} of {})", "{} ({} de {})"),
    "clean": ("No evaluator gave a score under its mark.", "Ningún evaluador dio una puntuación bajo su mínimo."),
    "unused": ("{} applied to no case, so it gave no score.", "{} no se aplicó a ningún caso y no dio puntuaciones."),
    "replies": ("Attempts that passed {}: {} of {}.", "Intentos que aprobaron en {}: {} de {}."),
    "range": ("Scores go from {} to {}.", "Las puntuaciones van de {} a {}."),
    "errors": ("Attempts that {} failed to score: {}.", "Intentos que {} no logró puntuar: {}."),
}


@dataclass(frozen=True)
class WrittenSummary:
    summary: Summary
    tokens: int | None
    """None if it came from the cache."""
    replayed: bool = False


def summarise(
    services: Services,
    caller: Caller,
    id: str,
    lang: Language,
    force: bool = False,
    evaluator_id: str | None = None,
    idempotency_key: str | None = None,
) -> WrittenSummary:
    """Of one evaluator, or else of the whole. One from the cache costs nothing, so it needs no quota."""
    if request := once(caller, idempotency_key, "summary", id, evaluator_id, lang):
        with changing(services, caller) as tx:
            if (earlier := replayed(tx, Summary, request)) and earlier.value.text:
                return WrittenSummary(earlier.value, None, replayed=True)
    with reading(services, caller, Permission.WRITE) as log:
        evaluation = caller.load(log, Evaluation, id)
        evaluation.require_completed()
        if evaluator_id is not None and all(each.id != evaluator_id for each in evaluation.terms.evaluators):
            raise NotFound(f"This evaluation has no evaluator with the id {evaluator_id[:100]}.")
        organization_of(log).subscription.require(Feature.AI_EVALUATION_REPORTS)
        key = summary_id(evaluation.id, evaluator_id, lang)
        if not force and (cached := log.load(Summary, key)) and cached.text:
            return WrittenSummary(cached, None)
        require_quota(log, Meter.TOKENS)
        report, has_provider, read_at = report_of(log, evaluation, lang), provider_of(services, log), log.size()
    section = next((each for each in report.sections if each.evaluator.id == evaluator_id), None)
    text = _of_evaluator(section, lang) if section else _of_whole(report)
    # With scores missing, a model would explain the result by the few that are left.
    is_scored = not section.errors if section else not report.problem
    answer = (
        _ask(services, caller, report, section, text)
        if has_provider and is_scored
        else Completion(text, "rules", 0, "testigo")
    )
    with changing(services, caller) as tx:
        if tx.count(EventQuery(project_id=evaluation.project_id, topics=[ErasurePerformed.TOPIC], first=read_at + 1)):
            raise Conflict("Data was erased while the summary was being written, so it was not kept. Ask again.")
        words = {"lang": lang, "text": answer.text, "provider_name": answer.provider_name, "model": answer.model}
        if summary := tx.load(Summary, key):
            summary.emit(SummaryRewritten, **words)  # type: ignore[arg-type]
        else:
            owners = {"project_id": evaluation.project_id, "run_id": evaluation.run_id, "evaluation_id": evaluation.id}
            summary = Summary.begin(key, SummaryWritten, evaluator_id=evaluator_id, **owners, **words)  # type: ignore[arg-type]
        tx.add(summary, once=None if replayed(tx, Summary, request) else request)
    return WrittenSummary(summary, answer.tokens)


def _ask(services: Services, caller: Caller, report: Report, only: Section | None, result: str) -> Completion:
    """The prompt has the same bound for 10,000 cases as for ten."""
    sections = [only] if only else sorted((each for each in report.sections if each.given), key=lambda s: s.mean or 0)
    names = {grade.case_id: label.name for grade, label in zip(report.full.grades, report.full.labels, strict=True)}
    scores = [(section, score) for section in sections for score in section.scores if score.score is not None]
    data = {
        "result": result,
        "evaluators": [
            {"name": each.name[:100], "mean": str(each.mean), "passed": each.passed, "of": len(each.scores)}
            for each in sections[:_EVALUATORS_SHOWN]
        ],
        "lowest_scores": [
            {
                "case": names[score.case_id][:100],
                "evaluator": section.name[:100],
                "score": str(score.score),
                "passed": score.passed,
                "explanation": (score.explanation or "")[:300],
            }
            for section, score in sorted(scores, key=lambda pair: (pair[1].passed, pair[1].score))[:_SCORES_SHOWN]
        ],
    }
    what = "one evaluator's scores in an evaluation" if only else "an evaluation"
    instructions = _INSTRUCTIONS.format(what=what, language=_LANGUAGES[report.lang])
    answer = ask(services, caller, Purpose.SUMMARY, instructions, data, _MAX_TOKENS)
    text = answer.text.rpartition("</think>")[2].partition("<think>")[0].strip()
    if not text:
        raise AiFailed("The model's answer had no summary in it.")
    text = text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…"
    return Completion(text, answer.model, answer.tokens, answer.provider_name)


def _of_whole(report: Report) -> str:
    lang, outcome, terms = report.lang, report.outcome, report.full.evaluation.terms
    result = report.full.evaluation.result
    if result is EvaluationResult.NOT_SCORED:
        return f"{report.problem} {report.cases_text}"
    said = [*filter(None, [report.problem]), _say(str(result), lang), report.cases_text]
    if inconclusive := report.count(Verdict.INCONCLUSIVE):
        said.append(_say("not_evaluated", lang, inconclusive))
    if outcome.overall_score is not None:
        said.append(_say("mean", lang, outcome.overall_score, terms.case_threshold))
        misses = sorted(((len(each.given) - each.passed, each) for each in report.sections), key=lambda pair: -pair[0])
        weakest = [_say("share", lang, each.name, missed, len(each.given)) for missed, each in misses[:3] if missed]
        said.append(_say("weakest", lang, ", ".join(weakest)) if weakest else _say("clean", lang))
    return " ".join(said)


def _of_evaluator(section: Section, lang: Language) -> str:
    if not section.scores:
        return _say("unused", lang, section.name)
    given = section.given
    said: list[str] = []
    if section.errors:
        said += filter(None, (commonest_error(section.scores), _say("errors", lang, section.name, section.errors)))
    if given:
        said.append(_say("replies", lang, section.name, section.passed, len(given)))
    if section.mean is not None:
        said.append(_say("mean", lang, section.mean, section.evaluator.threshold))
    if len(set(given)) > 1:
        said.append(_say("range", lang, min(given), max(given)))
    return " ".join(said)


def _say(phrase: str, lang: Language, *parts: str | int | Decimal) -> str:
    """An int is a count, and a Decimal a score."""
    worded = (
        part if isinstance(part, str) else count_text(part, lang) if isinstance(part, int) else score_text(part, lang)
        for part in parts
    )
    return _PHRASES[phrase][lang is Language.ES].format(*worded)
