"""Where each case of a run stands for a pipeline: its verdict or, if it had nothing to check, its evaluation."""

from dataclasses import dataclass

from application.evaluations.reading import grades_of
from application.ports.store import Reader
from domain.evaluations.evaluation import Evaluation, first_evaluation_id
from domain.evaluations.evaluators import KNOW_THE_EXPECTED
from domain.evaluations.grading import Grade
from domain.runs.run import Run
from domain.runs.tally import CaseTally
from domain.verdicts import Verdict


@dataclass(frozen=True)
class Standing:
    cases: list[CaseTally]
    verdicts: dict[str, Verdict]
    evaluation: Evaluation | None
    """The one that the run asked for as it started. A later one could be made as lenient as anyone liked."""
    grades: dict[str, Grade]
    """Empty unless that completed."""

    @property
    def stand_ins(self) -> dict[str, Verdict]:
        return {each.case.id: now for each in self.cases if (now := self.verdicts[each.case.id]) is not each.verdict}


def standing_of(log: Reader, run: Run) -> Standing:
    cases = run.tally(log.attempts(run.id))
    verdicts = {each.case.id: each.verdict or Verdict.INCONCLUSIVE for each in cases}
    evaluation = log.find(Evaluation, first_evaluation_id(run.id)) if run.evaluation else None
    grades = (
        {each.case_id: each for each in grades_of(log, evaluation, run)} if evaluation and evaluation.outcome else {}
    )
    for case in cases if grades else ():
        grade = grades[case.case.id]
        compared = any(score.evaluator_id in KNOW_THE_EXPECTED for score in grade.scores)
        if case.verdict is Verdict.INCONCLUSIVE and case.succeeded and compared:
            verdicts[case.case.id] = grade.standing
    return Standing(cases, verdicts, evaluation, grades)
