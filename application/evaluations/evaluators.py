"""The evaluators that an organisation sees, and its own rubrics."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from application.common.access import Caller, changing, editing, reading
from application.common.idempotency import Created, once, replayed
from application.common.services import Services
from application.identity.ai_provider import provider_of
from application.identity.organizations import organization_of
from application.ports.store import Query, Reader
from domain.common.aggregates import Ref, new_id
from domain.common.errors import Conflict, Invalid
from domain.evaluations.evaluators import BUILT_IN, THRESHOLD, Evaluator
from domain.evaluations.rubrics import Rubric, RubricCreated, RubricUpdated
from domain.runs.evaluation_settings import EvaluationSettings

MAX_RUBRICS = 100


@dataclass(frozen=True)
class AvailableEvaluator:
    evaluator: Evaluator
    in_tier: bool
    has_provider: bool

    @property
    def blocked(self) -> bool:
        return not self.in_tier or (self.evaluator.needs_ai and not self.has_provider)


def list_evaluators(services: Services, caller: Caller) -> list[AvailableEvaluator]:
    with reading(services, caller) as log:
        return list(offers(services, log).values())


def offers(services: Services, log: Reader) -> dict[str, AvailableEvaluator]:
    tier, has_provider = organization_of(log).subscription.evaluators, provider_of(services, log) is not None
    own = [rubric.evaluator() for rubric in log.search(Rubric, Query(active=True, newest_first=False)).items]
    return {
        each.id: AvailableEvaluator(each, tier is None or each.slug in tier, has_provider)
        for each in (*BUILT_IN.values(), *own)
    }


def evaluators_of(log: Reader, terms: EvaluationSettings, with_prompts: bool = False) -> dict[str, Evaluator]:
    """The evaluators as they were when the evaluation was asked for."""
    rubrics = log.load_all(Rubric, [Ref(each.id, each.version) for each in terms.evaluators if each.version])
    own = {each.id: each.evaluator(log.reveal(each.prompt_ref) if with_prompts else "") for each in rubrics}
    return {each.id: own.get(each.id) or BUILT_IN[each.id] for each in terms.evaluators}


def list_own_rubrics(services: Services, caller: Caller) -> dict[str, Rubric]:
    """The rubrics that the caller may change, by id. They are those that their project added."""
    with reading(services, caller) as log:
        return {each.id: each for each in log.search(Rubric, Query(project_id=caller.project_id, active=True)).items}


def read_own_rubric(services: Services, caller: Caller, id: str) -> Rubric:
    return caller.own(list_own_rubrics(services, caller).get(id), Rubric.NOUN, id)


def create_rubric(
    services: Services, caller: Caller, given: Mapping[str, Any], idempotency_key: str | None = None
) -> Created[AvailableEvaluator]:
    fields = {"weight": Decimal(1), "threshold": THRESHOLD, "needs_expected_output": False, **given}
    if not (slug := fields.setdefault("slug", "_".join(re.findall(r"[^\W_]+", given["name"].casefold())))):
        raise Invalid("slug", "None can be made from this name, so give one.")
    request = once(caller, idempotency_key, "evaluator", slug)
    with changing(services, caller) as tx:
        if (earlier := replayed(tx, Rubric, request)) and earlier.value.active:
            return earlier.map(lambda rubric: offers(services, tx)[rubric.id])
        taken = [offer.evaluator.slug for offer in offers(services, tx).values()]
        if slug in taken:
            raise Conflict(f"Another evaluator has the slug '{slug}'.")
        if len(taken) - len(BUILT_IN) >= MAX_RUBRICS:
            raise Conflict(f"An organisation has at most {MAX_RUBRICS} evaluators of its own.")
        fields["prompt_ref"] = tx.keep(fields.pop("prompt"))
        rubric = Rubric.begin(new_id(), RubricCreated, project_id=caller.project_id, **fields)
        tx.add(rubric, once=request)
        return Created(offers(services, tx)[rubric.id])


def update_rubric(services: Services, caller: Caller, id: str, changes: Mapping[str, Any]) -> AvailableEvaluator:
    with changing(services, caller) as tx:
        rubric, fields = caller.load(tx, Rubric, id), dict(changes)
        if not rubric.active:
            raise Conflict("This evaluator has been deleted.")
        if "prompt" in fields:
            fields["prompt_ref"] = tx.keep(fields.pop("prompt"))
        rubric.amend(RubricUpdated, fields)
        tx.add(rubric)
        return offers(services, tx)[rubric.id]


def delete_rubric(services: Services, caller: Caller, id: str) -> None:
    with editing(services, caller, Rubric, id) as rubric:
        rubric.delete()
