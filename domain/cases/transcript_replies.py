"""A reply check on a transcript, in which a reply may be missing, scrubbed or untimed."""

from domain.agents.connections.scrubbing import HIDDEN
from domain.agents.conversation import is_blank
from domain.cases.transcript import CallOrigin, Transcript, TranscriptTurn
from domain.checks.conversation import expectation_of, over_replies, turn_of
from domain.checks.registry import Check
from domain.checks.replies import check_reply, uses_latency
from domain.common.verdicts import CheckKind, CheckResult

_FINDS_A_PART = ("contains", "icontains", "contains-any", "contains-all", "regex")
_UNKNOWN_TEXT = "\N{OBJECT REPLACEMENT CHARACTER}"


def judge_replies(check: Check, transcript: Transcript) -> tuple[CheckResult, str | None, int | None]:
    """The result, why it does not count if it does not, and the first turn at fault."""
    which, found, doubts = turn_of(check), dict[int, CheckResult](), list[str]()
    for number, turn in _turns_to_check(which, transcript):
        result = _in_turn(check, turn, number)
        if isinstance(result, str):
            doubts.append(result)
        else:
            found[number] = result
    is_whole = not transcript.gap or isinstance(which, int)
    if which == "last" and not is_whole:
        found = {}
    deciding = [number for number, result in found.items() if result.passed == (which == "any")]
    if not deciding and (doubts or not is_whole or not found):
        absent = f"there is no reply {which}" if isinstance(which, int) else "the agent said nothing"
        cut = transcript.gap and f"the conversation is not on record whole, because {transcript.gap}"
        doubt = doubts[0] if doubts else cut or absent
        return CheckResult(check["name"], CheckKind.REQUIRED, False, expectation_of(check), doubt), doubt, None
    combined = over_replies(check, found, len(transcript.turns))
    if transcript.disturbed and not combined.passed and check["type"] != "no-pii":
        return combined, "a failure of Testigo's may have shaped what the agent said", None
    return combined, None, deciding[0] if deciding and not combined.passed else None


def _turns_to_check(which: int | str, transcript: Transcript) -> list[tuple[int, TranscriptTurn]]:
    """Silence cannot be what `any` looks for. In a log it is common, as when the customer has the last word."""
    turns = list(enumerate(transcript.turns, 1))
    if isinstance(which, int):
        return turns[which - 1 : which]
    if which == "any" or transcript.origin is CallOrigin.IMPORT:
        turns = [(number, turn) for number, turn in turns if turn.reply is None or not is_blank(turn.reply)]
    return turns[-1:] if which == "last" else turns


def _in_turn(check: Check, turn: TranscriptTurn, number: int) -> CheckResult | str:
    """The result, or why there is none."""
    if turn.reply is None or is_blank(turn.reply):
        return f"reply {number} {'is not on record' if turn.reply is None else 'was empty'}"
    is_timed = uses_latency([check])
    if is_timed and turn.latency_ms is None:
        return f"the time that reply {number} took is not on record"
    (result,) = check_reply([check], turn.reply, turn.latency_ms or 0)
    if turn.scrubbed and not is_timed and not _shows_in_what_is_left(check, turn.reply):
        return f"a secret was removed from reply {number}"
    return result


def _shows_in_what_is_left(check: Check, reply: str) -> bool:
    """What is found in the rest of a scrubbed reply was said. What is not found may have been in the secret."""
    kind = check["type"].removeprefix("not-")
    if kind not in (*_FINDS_A_PART, "no-pii"):
        return False
    left = (reply, reply.replace(HIDDEN, _UNKNOWN_TEXT))
    return all(check_reply([check | {"type": kind}], each, 0)[0].passed == (kind != "no-pii") for each in left)
