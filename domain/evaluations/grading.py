"""Works out the result of each case, and of the whole evaluation, from the scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal

from domain.common.verdicts import Verdict, worst
from domain.evaluations.evaluation import EvaluationTotals, Score
from domain.runs.evaluation_settings import EvaluationSettings
from domain.runs.results import Result
from domain.runs.tally import CaseTally


@dataclass(frozen=True)
class Grade:
    case_id: str
    score: Decimal | None
    """The mean over its attempts in which no evaluator erred."""
    verdict: Verdict
    """INCONCLUSIVE if it could not be evaluated, or an evaluator erred. Only PASS has passed."""
    scores: Sequence[Score]

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.PASS

    @property
    def unscored(self) -> bool:
        return self.verdict is Verdict.INCONCLUSIVE and _has_error(self.scores)


def rounded(score: Decimal) -> Decimal:
    """Rounds down, so that what is shown as reaching a threshold has reached it."""
    return score.quantize(Decimal("0.0001"), ROUND_DOWN)


def mean_score(settings: EvaluationSettings, scores: Sequence[Score]) -> Decimal | None:
    """There is no mean if an evaluator erred, since any polite and quick reply might satisfy the remaining ones."""
    weights = {each.id: each.weight for each in settings.evaluators}
    total = sum(weights[each.evaluator_id] for each in scores)
    if not total or _has_error(scores):
        return None
    return rounded(sum(((each.score or 0) * weights[each.evaluator_id] for each in scores), Decimal(0)) / total)


def attempt_verdict(settings: EvaluationSettings, result: Result | None, scores: Sequence[Score]) -> Verdict:
    if result and result.verdict is Verdict.FAIL:
        return Verdict.FAIL
    if not (result and result.success) or (score := mean_score(settings, scores)) is None:
        return Verdict.INCONCLUSIVE
    return Verdict.PASS if score >= settings.case_threshold else Verdict.FAIL


def grade(settings: EvaluationSettings, cases: Sequence[CaseTally], scores: Iterable[Score]) -> list[Grade]:
    """With repeats, a case passes only if each attempt does."""
    by_attempt: dict[str, list[Score]] = defaultdict(list)
    for score in scores:
        by_attempt[score.attempt_id].append(score)
    grades = []
    for case in cases:
        attempts = [(row.result, by_attempt[row.id]) if row else (None, []) for row in case.attempts]
        whole = [score for _, given in attempts if not _has_error(given) for score in given]
        verdict = worst(attempt_verdict(settings, result, given) for result, given in attempts)
        every = [score for _, given in attempts for score in given]
        grades.append(Grade(case.case.id, mean_score(settings, whole), verdict, every))
    return grades


def outcome_of(settings: EvaluationSettings, grades: Sequence[Grade]) -> EvaluationTotals:
    scored = [each.score for each in grades if each.score is not None]
    passed = sum(each.passed for each in grades)
    return EvaluationTotals(
        total=len(grades),
        passed_cases=passed,
        overall_score=rounded(sum(scored, Decimal(0)) / len(scored)) if scored else None,
        passed=passed >= settings.pass_rate_threshold * len(grades),
        scores=sum(len(each.scores) for each in grades),
        inconclusive_cases=sum(each.verdict is Verdict.INCONCLUSIVE for each in grades),
        unscored_cases=sum(each.unscored for each in grades),
    )


def commonest_error(scores: Iterable[Score]) -> str | None:
    """Why evaluators gave no score. The provider's own words, after the colon, are left out: they may quote a case."""
    errors = Counter(each.explanation.partition(": ")[0] for each in scores if each.score is None and each.explanation)
    return errors.most_common(1)[0][0].rstrip(".") + "." if errors else None


def _has_error(scores: Iterable[Score]) -> bool:
    return any(each.score is None for each in scores)
