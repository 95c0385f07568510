"""Summaries of an evaluation: by the AI provider, or by rule if there is none. They change no result."""

from dataclasses import dataclass
from decimal import Decimal

from application.common.access import Caller, Permission, changing, reading
from application.common.idempotency import once, replayed
from application.common.locale import Locale
from application.common.services import Services
from application.evaluations.reports import Report, Section, report_of
from application.identity.ai_provider import ask, provider_of
from application.identity.organizations import organization_of, require_quota
from application.ports.ai import Completion
from application.ports.store import EventQuery
from domain.audit.erasure import ErasurePerformed
from domain.common.errors import AiFailed, Conflict, NotFound
from domain.common.events import Meter
from domain.common.model_calls import Purpose
from domain.common.verdicts import Verdict
from domain.common.wording import N_, shortened
from domain.evaluations.evaluation import Evaluation, EvaluationResult
from domain.evaluations.grading import commonest_error
from domain.evaluations.reports import LANGUAGE_NAMES, Summary, SummaryWritten, summary_id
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
_RESULTS = {
    EvaluationResult.PASSED: N_("The evaluation passed."),
    EvaluationResult.FAILED: N_("The evaluation did not pass."),
    EvaluationResult.INCONCLUSIVE: N_("The evaluation is inconclusive."),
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
    locale: Locale,
    force: bool = False,
    evaluator_id: str | None = None,
    idempotency_key: str | None = None,
) -> WrittenSummary:
    """Summarises one evaluator, or else the whole evaluation. A cached summary costs nothing, so needs no quota."""
    if request := once(caller, idempotency_key, "summary", id, evaluator_id, locale.lang):
        with changing(services, caller) as tx:
            if (earlier := replayed(tx, Summary, request)) and earlier.value.text:
                return WrittenSummary(earlier.value, None, replayed=True)
    with reading(services, caller, Permission.WRITE) as log:
        evaluation = caller.load(log, Evaluation, id)
        evaluation.require_completed()
        if evaluator_id is not None and all(each.id != evaluator_id for each in evaluation.terms.evaluators):
            raise NotFound(f"This evaluation has no evaluator with the id {evaluator_id[:100]}.")
        organization_of(log).subscription.require(Feature.AI_EVALUATION_REPORTS)
        key = summary_id(evaluation.id, evaluator_id, locale.lang)
        if not force and (cached := log.load(Summary, key)) and cached.text:
            return WrittenSummary(cached, None)
        require_quota(log, Meter.TOKENS)
        report, has_provider, read_at = report_of(log, evaluation, locale), provider_of(services, log), log.size()
    section = next((each for each in report.sections if each.evaluator.id == evaluator_id), None)
    text = _of_evaluator(section, locale) if section else _of_whole(report)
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
        if summary := tx.load(Summary, key):
            summary.rewrite(locale.lang, answer.text, answer.provider_name, answer.model)
        else:
            summary = Summary.begin(
                key,
                SummaryWritten,
                **evaluation.owner_ids,
                evaluator_id=evaluator_id,
                lang=locale.lang,
                text=answer.text,
                provider_name=answer.provider_name,
                model=answer.model,
            )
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
    instructions = _INSTRUCTIONS.format(what=what, language=LANGUAGE_NAMES[report.locale.lang])
    answer = ask(services, caller, Purpose.SUMMARY, instructions, data, _MAX_TOKENS)
    text = answer.text.rpartition("</think>")[2].partition("<think>")[0].strip()
    if not text:
        raise AiFailed("The model's answer had no summary in it.")
    return Completion(shortened(text, MAX_TEXT), answer.model, answer.tokens, answer.provider_name)


def _of_whole(report: Report) -> str:
    evaluation, _, number = report.full.evaluation, report.locale.translate, report.locale.number
    if evaluation.result not in _RESULTS:
        return f"{report.problem} {report.cases_text}"
    said = [report.problem, _(_RESULTS[evaluation.result]), report.cases_text]
    if count := report.count(Verdict.INCONCLUSIVE):
        said.append(_("Cases that could not be evaluated, and so did not pass: {count}.", count=number(count)))
    if evaluation.overall_score is not None:
        said += [_mean(evaluation.overall_score, evaluation.terms.case_threshold, report.locale), _weakest(report)]
    return " ".join(filter(None, said))


def _weakest(report: Report) -> str:
    _, number = report.locale.translate, report.locale.number
    names = ", ".join(
        _("{name} ({count} of {total})", name=each.name, count=number(each.missed), total=number(len(each.given)))
        for each in sorted(report.sections, key=lambda each: -each.missed)[:3]
        if each.missed
    )
    if not names:
        return _("No evaluator gave a score under its mark.")
    return _("Most scores under the mark came from: {evaluators}.", evaluators=names)


def _of_evaluator(section: Section, locale: Locale) -> str:
    name, given, _, number = section.name, section.given, locale.translate, locale.number
    if not section.scores:
        return _("{name} applied to no case, so it gave no score.", name=name)
    said = [commonest_error(section.scores)]
    if section.errors:
        said.append(_("Attempts that {name} failed to score: {count}.", name=name, count=number(section.errors)))
    if section.mean is not None:
        count, total = number(section.passed), number(len(given))
        said.append(_("Attempts that passed {name}: {count} of {total}.", name=name, count=count, total=total))
        said.append(_mean(section.mean, section.evaluator.threshold, locale))
    if len(set(given)) > 1:
        said.append(_("Scores go from {low} to {high}.", low=locale.score(min(given)), high=locale.score(max(given))))
    return " ".join(filter(None, said))


def _mean(mean: Decimal, mark: Decimal, locale: Locale) -> str:
    _, score = locale.translate, locale.score
    return _("The mean score is {mean}, and the pass mark {mark}.", mean=score(mean), mark=score(mark))
