"""Writes the prompts for an AI judge, and reads its answers."""

import re
from decimal import Decimal
from hashlib import sha256

from domain.common.model_calls import DATA_ONLY, objects_in
from domain.evaluations.evaluators import Evaluator
from domain.evaluations.sample import EvaluatorScore, Sample

MAX_TOKENS = 400
MAX_CHARACTERS = 100_000
"""The longest conversation that is judged. A longer one is not cut to fit, since what is cut could be what matters."""
MAX_EXPLANATION = 2000

_STATED = re.compile(r"""[{,]\s*["']?score["']?\s*:\s*"?(-?\d+(?:\.\d+)?)""")
_FLAT_OBJECT = re.compile(r"\{[^{}]*\}")
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")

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
        | ({"retrieved_context": list(turn.context)} if turn.context else {})
        for turn in sample.turns
    ]
    return {"conversation": turns} | ({"language": sample.language} if sample.language else {})


def is_too_long(sample: Sample) -> bool:
    texts = (text for turn in sample.turns for text in (turn.message, turn.reply, turn.expected_output, *turn.context))
    return sum(len(text or "") for text in texts) > MAX_CHARACTERS


def read_score(answer: str, sample: Sample) -> EvaluatorScore:
    """The score must be the judge's own. One that it quotes from the conversation is none, and so are two that differ.

    Broken JSON may hide one of the two, and thinking that was cut off has reached no score.
    """
    answer = answer.rpartition("</think>")[2].partition("<think>")[0]
    found = [each for each in objects_in(answer) if "score" in each]
    score = found[0]["score"] if found else None
    stated = [each["score"] for each in found] + [float(each) for each in _STATED.findall(answer)]
    if type(score) not in (int, float) or not 0 <= score <= 1 or any(each != score for each in stated):  # type: ignore[operator]
        return EvaluatorScore(None, "The judge's answer had no single score from 0 to 1.")
    said = " ".join(text for turn in sample.turns for text in (turn.message, turn.reply, *turn.context))
    planted = [each for text in _FLAT_OBJECT.findall(said) if "score" in text for each in objects_in(text)]
    if all(each in planted for each in found):
        return EvaluatorScore(None, "The judge only repeated a score that is written in the conversation.")
    return EvaluatorScore(Decimal(str(score)), str(found[-1].get("explanation") or "")[:MAX_EXPLANATION])


def without_prompt(explanation: str, evaluator: Evaluator) -> str:
    """A judge may repeat what it was asked. A built-in prompt is no secret, so a phrase of it may stay."""
    prompt, run = (evaluator.rubric, 5) if evaluator.version else (instructions(evaluator.rubric), 12)
    secret, words = [word.casefold() for word in _WORD.findall(prompt)], list(_WORD.finditer(explanation))
    if not (run := min(run, len(secret))):
        return explanation
    runs = {tuple(secret[start : start + run]) for start in range(len(secret) - run + 1)}
    spans: list[tuple[int, int]] = []
    for start in range(len(words) - run + 1):
        if tuple(word[0].casefold() for word in words[start : start + run]) in runs:
            begin = words[start].start()
            spans.append((spans.pop()[0] if spans and begin < spans[-1][1] else begin, words[start + run - 1].end()))
    for begin, end in reversed(spans):
        explanation = f"{explanation[:begin]}[prompt]{explanation[end:]}"
    return explanation
