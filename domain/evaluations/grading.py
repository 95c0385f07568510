"""From scores to what each case, and the whole evaluation, comes to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal

from domain.evaluations.evaluation import Outcome, Score, Terms
from domain.runs.results import AttemptRow
from domain.runs.tally import CaseTally
from domain.verdicts import Verdict, worst


@dataclass(frozen=True)
class Grade:
    case_id: str
    score: Decimal | None
    standing: Verdict
    """INCONCLUSIVE if it could not be evaluated, or an evaluator erred. Only PASS has passed."""
    scores: Sequence[Score]

    @property
    def passed(self) -> bool:
        return self.standing is Verdict.PASS


def rounded(score: Decimal) -> Decimal:
    """Down, so that what is shown as reaching a threshold has reached it."""
    return score.quantize(Decimal("0.0001"), ROUND_DOWN)


def grade(terms: Terms, cases: Sequence[CaseTally], scores: Iterable[Score]) -> list[Grade]:
    """With repeats, a case passes only if each attempt does."""
    weights = {each.id: each.weight for each in terms.evaluators}
    by_attempt: dict[str, list[Score]] = defaultdict(list)
    for score in scores:
        by_attempt[score.attempt_id].append(score)

    def mean(given: Sequence[Score]) -> Decimal | None:
        pairs = [(each.score, weights[each.evaluator_id]) for each in given if each.score is not None]
        total = sum(weight for _, weight in pairs)
        return rounded(sum((score * weight for score, weight in pairs), Decimal(0)) / total) if total else None

    def standing(row: AttemptRow | None) -> Verdict:
        if row and row.result and row.result.verdict is Verdict.FAIL:
            return Verdict.FAIL
        given = by_attempt[row.id] if row and row.result and row.result.success else []
        if (score := mean(given)) is None or any(each.score is None for each in given):
            return Verdict.INCONCLUSIVE
        return Verdict.PASS if score >= terms.case_threshold else Verdict.FAIL

    grades = []
    for case in cases:
        given = [score for row in case.attempts if row for score in by_attempt[row.id]]
        grades.append(Grade(case.case.id, mean(given), worst(map(standing, case.attempts)), given))
    return grades


def outcome_of(terms: Terms, grades: Sequence[Grade]) -> Outcome:
    scored = [each.score for each in grades if each.score is not None]
    passed = sum(each.passed for each in grades)
    return Outcome(
        total=len(grades),
        passed_cases=passed,
        overall_score=rounded(sum(scored, Decimal(0)) / len(scored)) if scored else None,
        passed=passed >= terms.pass_rate_threshold * len(grades),
        scores=sum(len(each.scores) for each in grades),
    )
