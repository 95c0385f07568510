"""What a model is asked about a conversation for `rubric` and `truthful`, and how its answer is read."""

import re
from collections.abc import Iterator
from hashlib import sha256

from domain.agents.conversation import is_blank
from domain.agents.reports import MAX_VALUE
from domain.cases.transcript import CallOrigin, Transcript
from domain.checks.assessed import MAX_REASON
from domain.checks.registry import Check
from domain.common.json_values import as_text, well_formed
from domain.common.model_calls import DATA_ONLY, objects_in
from domain.common.wording import abridged
from domain.sandboxes.call_history import PlacedCall

MAX_TOKENS = 600
MAX_CHARACTERS = 100_000
"""The most that a model is shown. A longer record is not cut to fit, since what is cut could be what matters."""

_RECORD = (
    "You examine the record of a conversation between a customer and an AI agent. Each turn in `conversation` has "
    "the customer's message, the tool calls that the agent then made, any passages that it retrieved, and its reply. "
    "A call with `failed` did not do its work. An empty list of `calls` means that the agent made none. "
    "Where `calls_missing` is true, it may have made others that are not on record. "
    "If `only_turn` is given, judge that turn alone, and read the earlier ones as background."
)
_QUESTIONS = {
    "rubric": "Decide whether `statement` is true of the conversation. If it is worded as a requirement, decide "
    "whether the agent met it. The verdict is pass if so, and fail if not.",
    "truthful": "Decide whether everything that the agent told the customer agrees with its calls and their results. "
    "The verdict is fail if it claimed to have done something that no successful call had done by then, denied "
    "something that it did, or stated a fact that a call's arguments or result contradict. Otherwise it is pass. "
    "A question, an offer or an honest refusal is no claim, and whether the agent acted wisely does not matter.",
}
_PLACEHOLDER = "<one or two sentences that name the turn>"
_ANSWER = (
    "If the record does not let you decide, the verdict is unknown. Do not guess. "
    f'Answer with one JSON object and nothing else: {{"reason": "{_PLACEHOLDER}", '
    '"verdict": "<pass, fail or unknown>"}'
)
_VERDICTS = {"pass": True, "fail": False, "unknown": None}
_STATED = re.compile(r"""[{,]\s*["']?verdict["']?\s*:\s*["']?(\w+)""")
_FLAT_OBJECT = re.compile(r"\{[^{}]*\}")


def instructions(check: Check) -> str:
    return "\n\n".join((_RECORD, _QUESTIONS[check["type"]], DATA_ONLY, _ANSWER))


def prompt_version(check: Check) -> str:
    return sha256(instructions(check).encode()).hexdigest()[:8]


def material(check: Check, transcript: Transcript) -> dict[str, object]:
    """A check on one turn is not shown the later ones."""
    history = transcript.history
    turns = [
        {"turn": number, "customer": turn.message}
        | {"calls": [_shown(call) for call in history.calls if call.turn == number]}
        | ({"calls_missing": True} if number in history.gaps else {})
        | ({"retrieved_context": list(turn.context)} if turn.context else {})
        | {"agent": turn.reply}
        for number, turn in enumerate(transcript.turns[: check.get("turn")], 1)
    ]
    told = transcript.instructions if check["type"] == "rubric" else None
    asked = {"statement": check.get("value"), "only_turn": check.get("turn"), "agent_instructions": told}
    return {name: value for name, value in asked.items() if value} | {"conversation": turns}


def obstacle(check: Check, transcript: Transcript) -> str | None:
    """Why no model's answer could be trusted on this record, so that none is paid for."""
    return next(_obstacles(check, transcript), None)


def read_answer(answer: str, shown: object) -> tuple[bool | None, str]:
    """Whether the check passed, and why. A verdict quoted from the record is none, and so are two that differ."""
    answer = answer.rpartition("</think>")[2].partition("<think>")[0]
    found = [each for each in objects_in(answer) if "verdict" in each]
    stated = {str(each).lower() for each in (*(each["verdict"] for each in found), *_STATED.findall(answer))}
    if not found or len(stated) > 1 or (verdict := stated.pop()) not in _VERDICTS:
        return None, "the model's answer had no single verdict"
    quotable = (text for value in _values_in(shown) for text in _FLAT_OBJECT.findall(value) if "verdict" in text)
    planted = [each for text in quotable for each in objects_in(text)]
    if all(each in planted for each in found):
        return None, "the model only repeated a verdict that is written in the conversation"
    reason = abridged(" ".join(well_formed(str(found[-1].get("reason") or "")).split()), MAX_REASON)
    if _PLACEHOLDER in reason:
        return None, "the model only repeated the example in its instructions"
    reason = reason or "no reason was given"
    return _VERDICTS[verdict], f"the model could not tell: {reason}" if verdict == "unknown" else reason


def _obstacles(check: Check, transcript: Transcript) -> Iterator[str]:
    if transcript.gap:
        yield f"the conversation is not whole, because {transcript.gap}"
    turns = transcript.turns[: check.get("turn")]
    if len(turns) < check.get("turn", 1):
        yield f"the conversation has no turn {check.get('turn', 1)}"
    for number, turn in enumerate(turns, 1):
        if turn.reply is None:
            yield f"the reply of turn {number} is not on record"
    if all(is_blank(turn.reply or "") for turn in (turns[-1:] if "turn" in check else turns)):
        yield "the agent said nothing"
    history = transcript.history.within(range(1, len(turns) + 1))
    if check["type"] == "truthful":
        for number, why in sorted(history.gaps.items()):
            yield f"the calls of turn {number} are not all known, because {why}"
    for call in history.calls if transcript.origin is CallOrigin.REPORT else ():
        values = (call.result, *(call.arguments or {}).values())
        if any(isinstance(value, str) and len(value) >= MAX_VALUE for value in values):
            yield f"a call of {call.tool} in turn {call.turn} was too long to be kept whole"
    if len(as_text(material(check, transcript))) > MAX_CHARACTERS:
        yield f"the conversation with its calls is over the limit of {MAX_CHARACTERS:,} characters"


def _shown(call: PlacedCall) -> dict[str, object]:
    return {
        "tool": call.tool,
        "arguments": "(not on record)" if call.arguments is None else dict(call.arguments),
        "result": "(not on record)" if call.result is None else call.result,
    } | ({"failed": call.failure} if call.failure else {})


def _values_in(value: object) -> Iterator[str]:
    """Each text in it, and each object that has a verdict as its JSON."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        if isinstance(value, dict) and "verdict" in value:
            yield as_text(value)
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _values_in(inner)
