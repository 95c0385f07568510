"""How a run is to be evaluated. These shapes are stored: fields are only ever added."""

from dataclasses import dataclass
from decimal import Decimal

CASE_THRESHOLD = Decimal("0.7")
PASS_RATE_THRESHOLD = Decimal("0.8")


@dataclass(frozen=True)
class WeightedEvaluator:
    id: str
    weight: Decimal
    version: int | None = None
    """Of an organisation's own rubric."""


@dataclass(frozen=True)
class EvaluationSettings:
    evaluators: tuple[WeightedEvaluator, ...]
    case_threshold: Decimal = CASE_THRESHOLD
    pass_rate_threshold: Decimal = PASS_RATE_THRESHOLD
    gates: bool = False
    """The run's gate needs the evaluation to pass."""
