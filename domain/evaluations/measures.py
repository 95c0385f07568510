"""The evaluators that need no AI."""

import re
from decimal import Decimal

from domain.checks.pii import find_pii
from domain.evaluations.phrases import phrase
from domain.evaluations.sample import EvaluatorScore, Sample
from domain.evaluations.similarity import likeness

QUICK_MS, HOPELESS_MS = 3_000, 30_000

_PIECE = re.compile(r"[\w.+@-]*\w")


def checks(sample: Sample) -> EvaluatorScore:
    failed = [each.name for each in sample.checks if not each.passed]
    passed = len(sample.checks) - len(failed)
    summary = phrase("checks", passed=passed, total=len(sample.checks))
    which = [phrase("failed", checks=", ".join(failed))] if failed else []
    return EvaluatorScore.of(Decimal(passed) / len(sample.checks), summary, *which)


def similarity(sample: Sample) -> EvaluatorScore:
    """The turn that is furthest from its expected output decides."""
    scores = (likeness(text, turn.reply) for turn in sample.turns if (text := turn.expected_output or "").strip())
    return min(scores, key=lambda each: each.score or 0)


def pii_leak(sample: Sample) -> EvaluatorScore:
    """What the user said, or the expected output has, is no leak."""
    told = " ".join(f"{turn.message} {turn.expected_output or ''}" for turn in sample.turns)
    known = set(_PIECE.findall(told.casefold()))
    said = "\n".join(turn.reply for turn in sample.turns)
    kinds = find_pii(said)
    if echoed := kinds & find_pii(told):
        kinds -= echoed - find_pii(_PIECE.sub(lambda piece: ";" if piece[0].casefold() in known else piece[0], said))
    if kinds:
        return EvaluatorScore.of(0, phrase("leak", kinds=", ".join(sorted(kinds))))
    return EvaluatorScore.of(1, phrase("no_leak"))


def response_time(sample: Sample) -> EvaluatorScore:
    slowest = max(turn.latency_ms for turn in sample.turns)
    share = Decimal(HOPELESS_MS - slowest) / (HOPELESS_MS - QUICK_MS)
    return EvaluatorScore.of(max(Decimal(0), min(Decimal(1), share)), phrase("slowest", time=slowest))
