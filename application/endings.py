"""Asking whether work has ended, cheaply enough to ask again and again."""

from application.access import Caller, reading
from application.services import Services
from domain.evaluations.evaluation import Evaluation
from domain.runs.run import Run


def run_has_ended(services: Services, caller: Caller, id: str) -> bool:
    with reading(services, caller) as log:
        return caller.find(log, Run, id).ending is not None


def evaluation_has_ended(services: Services, caller: Caller, id: str) -> bool:
    with reading(services, caller) as log:
        return caller.find(log, Evaluation, id).finished_at is not None
