"""What a customer asks for, read from their own words."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, auto

from dateutil import parser

from interface.demo.agents.money import Money, sums_in


class Intent(Enum):
    PAUSE = auto()
    KEEP = auto()
    CANCEL = auto()
    CHANGE_PLAN = auto()
    REFUND = auto()


_REFUND = r"refund|reimburse|money back|\b(?:give|pay|send|get|have|want|like)\b.*(?:\d ?\S*|\bme) back\b"
_INTENTS = {  # The first that matches wins.
    Intent.PAUSE: r"\bpause\b|\bsuspend\b|on hold",
    Intent.KEEP: r"\b(?:undo|withdraw|reverse|take back|stop|remove)\b[^.]*cancell?ation|reactivate"
    r"|cancell?ed.*(?:changed my mind|\bkeep\b|\bstay\b)",
    Intent.CANCEL: r"\b(?:cancel|terminate)\b(?! (?:my |the |that )?order)|unsubscribe"
    r"|\b(?:end|stop|drop)\b[^.]*(?:subscription|plan|add-on|membership)",
    Intent.CHANGE_PLAN: r"\b(?:upgrade|downgrade)\b|\b(?:move|switch|change|put)\b[^.]*\b(?:to|on|onto)\b",
    Intent.REFUND: _REFUND,
}
_PASTED = re.compile(
    r"^\s*>.*?$|```.*?```|[\"“][^\"”]{60,}[\"”]|^\W*(?:forwarded|original) message.*", re.I | re.M | re.S
)
_RULED_OUT = re.compile(r"\b(?:don't|do not|no need to|not|rather than|instead of)\b[^.,;!?]*")
_LEFT_ALONE = re.compile(r"\b(?:keep|keeping|leave)\b(?:(?!\b(?:and|but)\b)[^.,;!?])*")
_CLAUSE_END = re.compile(r"[.,;:!?](?:\s+|$)|\s(?:and|but)\s")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d|\b(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY}),? \d{{4}}")


@dataclass(frozen=True)
class Request:
    intent: Intent | None
    subject: str
    """The words, in lower case, that say what it is about: not those that name what to leave alone."""
    charge_ids: tuple[str, ...]
    order_numbers: tuple[str, ...]
    sums: tuple[Money, ...]
    sums_in_all: tuple[Money, ...]
    """The sums that are totals, and so include earlier refunds."""
    dates: tuple[datetime, ...]
    wants_refund: bool
    at_once: bool
    charged_twice: bool
    means_latest: bool


def without_pasted_text(message: str) -> str:
    """Quoted and forwarded text is someone else speaking."""
    return _PASTED.sub(" ", message)


def read_request(text: str) -> Request:
    wanted = _RULED_OUT.sub(" ", " ".join(text.lower().replace("’", "'").split()))
    subject = _LEFT_ALONE.sub(" ", wanted)
    news = [clause for clause in _CLAUSE_END.split(subject) if not re.search(r"\brefunded\b|\balready\b", clause)]

    def says(pattern: str) -> bool:
        return bool(re.search(pattern, wanted))

    return Request(
        intent=next((intent for intent, pattern in _INTENTS.items() if says(pattern)), None),
        subject=subject,
        charge_ids=tuple(re.findall(r"\b(?:ch|pi)_\w+", text)),
        order_numbers=tuple(re.findall(r"\border (?:number |no\. )?#?(\d+)", subject)),
        sums=tuple(money for clause in news for money in sums_in(clause)),
        sums_in_all=tuple(
            money for clause in news if re.search(r"in all\b|total|altogether", clause) for money in sums_in(clause)
        ),
        dates=_dates_in(wanted),
        wants_refund=says(_REFUND),
        at_once=says(r"\b(?:right now|right away|at once|immediately|cancel(?: it)? (?:now|today))\b"),
        charged_twice=says(r"\btwice\b|duplicate|double|two times"),
        means_latest=says(r"\b(?:latest|newest|most recent|last (?:order|charge|payment|purchase)|renew(?:al|ed))\b"),
    )


def _dates_in(text: str) -> tuple[datetime, ...]:
    dates = []
    for written in _DATE.findall(text):
        with suppress(ValueError):  # Such as 30 February: the request then has no date, and goes to a person.
            dates.append(parser.parse(written).replace(tzinfo=UTC))
    return tuple(dates)
