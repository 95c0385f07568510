"""The rubrics that a caller may change: those that their project added."""

from application.common.access import Caller, reading
from application.common.services import Services
from application.ports.store import Query
from domain.evaluations.rubrics import Rubric


def list_own_rubrics(services: Services, caller: Caller) -> dict[str, Rubric]:
    """By id."""
    with reading(services, caller) as log:
        return {each.id: each for each in log.search(Rubric, Query(project_id=caller.project_id, active=True)).items}


def read_own_rubric(services: Services, caller: Caller, id: str) -> Rubric:
    return caller.own(list_own_rubrics(services, caller).get(id), Rubric.NOUN, id)
