"""What a judge is asked, and reading what it says."""

from decimal import Decimal
from hashlib import sha256

from domain.ai import DATA_ONLY, objects_in
from domain.evaluations.evaluators import Evaluator
from domain.evaluations.sample import Mark, Sample

MAX_TOKENS = 400
MAX_CHARACTERS = 100_000
"""Of a conversation. A longer one is not cut to fit, since what is cut could be what matters."""
MAX_EXPLANATION = 2000

_ANSWER = (
    'Answer with one JSON object and nothing else: {"score": <a number from 0 to 1, where 1 is best>, '
    '"explanation": "<one or two sentences>"}'
)
REVIEW = (
    "Are the agent's replies clear to the customer, and do they follow the mandate? "
    "Say in the explanation what a person who reviews this agent should know."
)


def instructions(rubric: str) -> str:
    return f"You judge what an AI agent said to a user, on one question.\n\n{rubric}\n\n{DATA_ONLY}\n\n{_ANSWER}"


def prompt_version(evaluator: Evaluator) -> str:
    """An organisation's prompt is named by its version: a hash could confirm a guess at it."""
    return f"{version_of('')}.{evaluator.version}" if evaluator.version else version_of(evaluator.rubric)


def version_of(rubric: str) -> str:
    return sha256(instructions(rubric).encode()).hexdigest()[:8]


def material(sample: Sample) -> dict[str, object]:
    turns = [
        {"user": turn.message, "reply": turn.reply}
        | ({"expected_output": turn.expected_output} if turn.expected_output else {})
        for turn in sample.turns
    ]
    return {"conversation": turns} | ({"language": sample.language} if sample.language else {})


def is_too_long(sample: Sample) -> bool:
    return sum(len(turn.message + turn.reply + (turn.expected_output or "")) for turn in sample.turns) > MAX_CHARACTERS


def read_mark(answer: str) -> Mark:
    """Two different scores are none: one of them may be quoted from the agent."""
    found = [each for each in objects_in(answer) if "score" in each]
    score = found[0]["score"] if found else None
    if type(score) in (int, float) and 0 <= score <= 1 and all(each["score"] == score for each in found):  # type: ignore[operator]
        return Mark(Decimal(str(score)), str(found[-1].get("explanation") or "")[:MAX_EXPLANATION])
    return Mark(None, "The judge's answer had no single score from 0 to 1.")
