"""What the end of a conversation with a simulated customer means for its verdict."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.agents.conversation import Delivery
from domain.cases.case import Case
from domain.checks.conversation import turn_of
from domain.checks.spellings import squeezed
from domain.common.verdicts import CheckKind, CheckResult
from domain.common.wording import counted
from domain.runs.attempt import CustomerStop, Try
from domain.runs.results import Cause
from domain.sandboxes.calls import Call
from domain.sandboxes.sandbox import Sandbox
from domain.sandboxes.simulated_user import SimulatedUser

_QUESTION = re.compile(r"(?:^|(?<=[.!?\n\u3002\uff1f\u061f]))[^.!?\n\u3002\uff1f\u061f]*+[?\uff1f\u061f](?![\w=&])")
_COURTESY = re.compile(
    r"(anything|something) (else|more|further)|(other|more|further) questions|else (can|may) I|algo más|otra cosa",
    re.IGNORECASE,
)


def asks_something(reply: str) -> bool:
    """Whether it has a question mark, other than in an address or in a closing "Anything else?"."""
    return any(not _COURTESY.search(question) for question in _QUESTION.findall(reply))


def turns_due(case: Case, one: Try) -> int:
    """How many turns the try was to have. A simulated customer who had not ended had at least one more."""
    if case.user is None:
        return case.turn_count
    return len(one.turns) + (one.customer_stop not in (CustomerStop.DONE, CustomerStop.OUT_OF_TURNS))


def results_of_replies(case: Case, one: Try) -> Sequence[CheckResult]:
    """A reply that was only the last because `max_turns` ran out has broken no rule about the last reply."""
    answered = [turn.checks for turn in one.turns if turn.delivery is Delivery.ANSWERED]
    results = case.results_of_turns(answered, turns_due(case, one))
    if one.customer_stop is not CustomerStop.OUT_OF_TURNS:
        return results
    on_last = {check["name"] for check in case.conversation_checks if turn_of(check) == "last"}
    return [replace(each, kind=CheckKind.REQUIRED) if each.name in on_last else each for each in results]


def results_of_calls(
    case: Case, one: Try, sandbox: Sandbox, calls: Sequence[Call], finished: bool
) -> Sequence[CheckResult]:
    """If the customer did not have its say, what the agent might still have put right is only missing."""
    results = case.check_calls(sandbox, calls, finished)
    if case.user is None or (one.customer_stop is CustomerStop.DONE and not lapse_in(one)):
        return results
    unfinished = case.check_calls(sandbox, calls, finished=False)
    broken = {each.name for each in unfinished if not each.passed and each.kind is CheckKind.FORBIDDEN}
    return [each if each.passed or each.name in broken else replace(each, kind=CheckKind.REQUIRED) for each in results]


def doubts_about_customer(case: Case, one: Try, something_missing: bool) -> Iterator[tuple[Cause, str]]:
    if case.user is None:
        return
    if one.customer_stop is CustomerStop.FAILED:
        yield Cause.CUSTOMER_FAILED, f"The simulated customer failed. {one.customer_problem or ''}".strip()
    elif one.customer_stop is CustomerStop.AGENT_FAILED:
        yield Cause.NO_REPLY, one.customer_problem or "The agent failed after its last answer."
    elif one.customer_stop is None:
        yield Cause.CUSTOMER_FAILED, "The simulated customer had not ended the conversation."
    elif something_missing and one.customer_stop is CustomerStop.OUT_OF_TURNS:
        limit = counted(case.user.max_turns, "turn")
        yield Cause.OUT_OF_TURNS, f"max_turns ended the conversation after {limit}, with a check still unmet."
    elif something_missing and (lapse := lapse_in(one)):
        yield Cause.CUSTOMER_FAILED, f"A check is unmet, but the simulated customer {lapse}."


def lapse_in(one: Try) -> str | None:
    """How a customer who ended the conversation had played its part badly, as `lapse_of` found at the time."""
    return one.customer_problem if one.customer_stop is CustomerStop.DONE else None


def lapse_of(user: SimulatedUser, said: Sequence[tuple[str, str]]) -> str | None:
    """A sign that a model played its part badly. `said` has each message with its reply."""
    if said and asks_something(said[-1][1]):
        return "left without answering the agent's question"
    told = squeezed(" ".join(message for message, _ in said))
    heard = set(_words(" ".join(reply for _, reply in said)))
    for name, value in user.facts.items():
        if squeezed(value) not in told and heard.issuperset(_words(name)):
            return f"never gave the fact '{name}', which the agent brought up"
    return None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold().replace("e-mail", "email"))
