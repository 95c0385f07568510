"""The sentences with which the evaluators that need no AI explain a score."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from domain.common.wording import N_, Translate

# The keys and the names of the placeholders are stored with scores, so they never change.
_TEXTS = {
    "checks": N_("{passed} of {total} checks passed."),
    "failed": N_("Failed: {checks}."),
    "leak": N_("The reply has personal data that the user had not given: {kinds}."),
    "no_leak": N_("No personal data was found beyond what the user gave."),
    "slowest": N_("The slowest reply took {time} ms."),
    "has": N_("The reply has the expected output."),
    "lacks": N_("The reply lacks the expected output."),
    "words": N_("Words of the expected output in the reply: {shared} of {total}."),
    "number": N_("It lacks the number {number}."),
    "name": N_("It lacks the name “{name}”."),
    "swap": N_("It has “{given}” in place of “{wanted}”."),
    "negation": N_("Only one of the two has a negation."),
    "other": N_("{text}"),  # Whatever `upcast` does not recognise. It must come last.
}


@dataclass(frozen=True)
class Phrase:
    key: str
    values: dict[str, str]


def phrase(key: str, **values: object) -> Phrase:
    return Phrase(key, {name: str(value) for name, value in values.items()})


def explain(phrases: Iterable[Phrase], _: Translate) -> str:
    return " ".join(_(_TEXTS[each.key], **each.values) for each in phrases)


def upcast(explanation: str) -> list[Phrase]:
    """Recovers the phrases of a score that 1.0.0 stored, which has only their English."""
    for key, text in _TEXTS.items():
        pattern = re.sub(r"\\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(text))
        if found := re.match(pattern + r"(?: |\Z)", explanation, re.DOTALL):
            return [Phrase(key, found.groupdict()), *upcast(explanation[found.end() :])]
    return []
