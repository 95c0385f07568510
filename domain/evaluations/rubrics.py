"""An organisation's own evaluator. Its prompt is in the vault, so that it is in no event, export or answer."""

from decimal import Decimal

from domain.common.aggregates import Deletion, Listing, Resource
from domain.common.events import ERASED, Creation, Event, private, shared_fields
from domain.evaluations.evaluators import Evaluator


@shared_fields
class _RubricDetails:
    prompt_ref: str
    weight: Decimal
    threshold: Decimal
    needs_expected_output: bool
    name: str = private(default=ERASED)
    description: str | None = private(default=None)


class RubricCreated(_RubricDetails, Creation):
    TOPIC = "evaluator.created"
    project_id: str | None
    """Where it was made, and can be changed. Every project of the organisation can use it."""
    slug: str = private(default=ERASED)


class RubricUpdated(_RubricDetails, Event):
    TOPIC = "evaluator.updated"


class RubricDeleted(Deletion):
    TOPIC = "evaluator.deleted"


class Rubric(_RubricDetails, Resource):
    TOPIC = "evaluator"
    NOUN = "evaluator"
    project_id: str | None
    slug: str
    active: bool = True

    def evaluator(self, prompt: str = "") -> Evaluator:
        return Evaluator(
            id=self.id,
            slug=self.slug,
            name=self.name,
            description=self.description,
            weight=self.weight,
            threshold=self.threshold,
            version=self.version,
            applies=lambda sample: sample.has_expectation or not self.needs_expected_output,
            rubric=prompt,
        )

    def delete(self) -> None:
        if self.active:
            self.emit(RubricDeleted)

    def listing(self) -> Listing:
        return Listing(active=self.active, lookup=self.slug)
