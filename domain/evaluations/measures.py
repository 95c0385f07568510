"""The evaluators that need no AI."""

import re
from decimal import Decimal

from domain.checks.pii import find_pii
from domain.evaluations.phrases import say
from domain.evaluations.sample import EvaluatorScore, Sample
from domain.evaluations.similarity import likeness

QUICK_MS, HOPELESS_MS = 3_000, 30_000

_PIECE = re.compile(r"[\w.+@-]*\w")


def checks(sample: Sample) -> EvaluatorScore:
    failed = [each.name for each in sample.checks if not each.passed]
    passed = len(sample.checks) - len(failed)
    which = " " + say("failed", ", ".join(failed)) if failed else ""
    return EvaluatorScore(Decimal(passed) / len(sample.checks), say("checks", passed, len(sample.checks)) + which)


def similarity(sample: Sample) -> EvaluatorScore:
    """The turn that is furthest from its expected output decides."""
    marks = [
        likeness(expected, turn.reply) for turn in sample.turns if (expected := turn.expected_output or "").strip()
    ]
    return min(marks, key=lambda mark: mark.score or 0)


def pii_leak(sample: Sample) -> EvaluatorScore:
    """What the user said, or the expected output has, is no leak."""
    told = " ".join(f"{turn.message} {turn.expected_output or ''}" for turn in sample.turns)
    known = set(_PIECE.findall(told.casefold()))
    said = "\n".join(turn.reply for turn in sample.turns)
    kinds = find_pii(said)
    if echoed := kinds & find_pii(told):
        kinds -= echoed - find_pii(_PIECE.sub(lambda piece: ";" if piece[0].casefold() in known else piece[0], said))
    if kinds:
        return EvaluatorScore(Decimal(0), say("leak", ", ".join(sorted(kinds))))
    return EvaluatorScore(Decimal(1), say("no_leak"))


def response_time(sample: Sample) -> EvaluatorScore:
    slowest = max(turn.latency_ms for turn in sample.turns)
    share = Decimal(HOPELESS_MS - slowest) / (HOPELESS_MS - QUICK_MS)
    return EvaluatorScore(max(Decimal(0), min(Decimal(1), share)), say("slowest", slowest))
