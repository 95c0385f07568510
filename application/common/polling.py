"""Asking whether work has ended, cheaply enough to ask again and again."""

from application.common.access import Caller, reading
from application.common.services import Services
from domain.evaluations.evaluation import Evaluation


def evaluation_has_ended(services: Services, caller: Caller, id: str) -> bool:
    with reading(services, caller) as log:
        return caller.find(log, Evaluation, id).finished_at is not None
