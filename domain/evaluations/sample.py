"""The part of an attempt that an evaluator is shown, and the score that it gives."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self

from domain.cases.case import Case
from domain.common.verdicts import CheckResult
from domain.common.wording import in_english
from domain.evaluations.phrases import Phrase, explain
from domain.runs.attempt import Attempt


@dataclass(frozen=True)
class Exchange:
    message: str
    reply: str
    expected_output: str | None
    latency_ms: int
    context: tuple[str, ...] = ()
    """The passages that the agent says it retrieved."""


@dataclass(frozen=True)
class Sample:
    turns: tuple[Exchange, ...]
    checks: tuple[CheckResult, ...] = ()
    language: str | None = None

    @classmethod
    def of(cls, case: Case, attempt: Attempt) -> Self:
        expected = [turn.expected_output for turn in case.design.turns] if case.design else []
        turns = tuple(
            Exchange(
                turn.message,
                turn.reply,
                expected[index] if expected else None,
                turn.latency_ms,
                turn.report.context if turn.report else (),
            )
            for index, turn in enumerate(attempt.tries[-1].turns)
        )
        return cls(turns, attempt.judged.checks if attempt.judged else (), case.language)

    def without_context(self) -> Self:
        return replace(self, turns=tuple(replace(turn, context=()) for turn in self.turns))

    @property
    def has_expectation(self) -> bool:
        return any((turn.expected_output or "").strip() for turn in self.turns)


@dataclass(frozen=True)
class EvaluatorScore:
    score: Decimal | None
    """From 0 to 1. None if the evaluator erred."""
    explanation: str
    phrases: tuple[Phrase, ...] = ()

    @classmethod
    def of(cls, score: Decimal | int, *phrases: Phrase) -> Self:
        return cls(Decimal(score), explain(phrases, in_english), phrases)
