"""Reading an evaluation."""

from collections.abc import Mapping
from dataclasses import dataclass

from application.common.access import Caller, existing, reading
from application.common.services import Services
from application.evaluations.evaluators import evaluators_of
from application.ports.store import Query, Reader
from domain.cases.case import Label
from domain.evaluations.evaluation import Evaluation, Score, score_id
from domain.evaluations.evaluators import Evaluator
from domain.evaluations.grading import Grade, grade
from domain.runs.run import Run


@dataclass(frozen=True)
class FullEvaluation:
    evaluation: Evaluation
    run: Run
    evaluators: Mapping[str, Evaluator]
    """The evaluators by id, without their prompts."""
    grades: list[Grade]
    """A grade for each of the run's cases, in order, from the scores so far."""
    labels: list[Label]


def read_evaluation(services: Services, caller: Caller, id: str) -> FullEvaluation:
    with reading(services, caller) as log:
        return in_full(log, caller.find(log, Evaluation, id))


def list_evaluations(services: Services, caller: Caller, run_id: str) -> list[Evaluation]:
    with reading(services, caller) as log:
        return log.search(Evaluation, Query(parent_id=caller.find(log, Run, run_id).id)).items


def in_full(log: Reader, evaluation: Evaluation) -> FullEvaluation:
    run = existing(log.find(Run, evaluation.run_id))
    grades = grade(evaluation.terms, run.tally(log.attempts(run.id)), scores_of(log, evaluation))
    return FullEvaluation(evaluation, run, evaluators_of(log, evaluation.terms), grades, log.labels(run.cases))


def scores_of(log: Reader, evaluation: Evaluation) -> list[Score]:
    """The scores are in the order of the evaluation's evaluators."""
    order = {each.id: place for place, each in enumerate(evaluation.terms.evaluators)}
    return sorted(log.search(Score, Query(parent_id=evaluation.id)).items, key=lambda score: order[score.evaluator_id])


def scores_of_attempt(log: Reader, evaluation: Evaluation, attempt_id: str) -> list[Score]:
    ids = (score_id(evaluation.id, attempt_id, each.id) for each in evaluation.terms.evaluators)
    return [score for id in ids if (score := log.find(Score, id))]


def evaluation_has_ended(services: Services, caller: Caller, id: str) -> bool:
    with reading(services, caller) as log:
        return caller.find(log, Evaluation, id).finished_at is not None
