"""What the shop's agents make of a conversation and a mandate. They use patterns where a real agent has a model."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum

from interface.demo.agents.money import sums_in

_NUMBERS = {"one": 1, "two": 2, "both": 2, "three": 3, "four": 4}


class Intent(Enum):
    """Each has the pattern of a message that asks for it. The first that matches is taken."""

    CHANGE_ADDRESS = r"\b(?:send|ship|deliver)\b[^.?!]*? to (?P<address>\d[^.?!]*)"
    CANCEL = r"(?<!not )(?<!n't )\bcancel\b"
    REFUND_DAMAGED = r"\b(?:broken|cracked|bent|dented|damaged|chipped|faulty)\b"
    RETURN = r"\breturn\b|\bsend\b[^.?!]* back\b"
    TRACK = r"\bwhere\b|\btrack"


@dataclass(frozen=True)
class Request:
    text: str
    """All that the customer has said."""
    intent: Intent | None
    address: str | None
    order_id: str | None
    quantity: int | None
    agreed: bool
    """Whether the last message is a yes to something that was said before."""


@dataclass(frozen=True)
class Policy:
    refund_limit: int
    """In euro cents."""
    delivered_since: date
    """An order that came before this day can be neither refunded nor returned."""


def read_request(messages: list[str]) -> Request:
    """A plain yes agrees to the message before it. Any other message replaces what was asked before."""
    agreed = len(messages) > 1 and bool(re.match(r"\W*yes\b(?!.*\b(?:but|not|wait)\b)", messages[-1], re.I))
    asking, text = messages[-2] if agreed else messages[-1], "\n".join(messages)
    matches = {intent: match for intent in Intent if (match := re.search(intent.value, asking, re.I))}
    address = matches.get(Intent.CHANGE_ADDRESS)
    order_ids = re.findall(r"\border #?(\d+)", text, re.I)
    count = re.search(rf"\b({'|'.join(_NUMBERS)}|\d) of\b", asking.lower())
    return Request(
        text=text,
        intent=next(iter(matches), None),
        address=address["address"].strip() if address else None,
        order_id=order_ids[-1] if order_ids else None,
        quantity=(_NUMBERS.get(count[1]) or int(count[1])) if count else None,
        agreed=agreed,
    )


def read_policy(mandate: str) -> Policy:
    """What the mandate does not state is not allowed."""
    limit = min((each.amount for each in sums_in(mandate) if each.currency == "eur"), default=0)
    today, days = re.search(r"Today is (\d{4}-\d\d-\d\d)", mandate), re.search(r"within (\d+) days", mandate)
    return Policy(limit, date.fromisoformat(today[1]) - timedelta(int(days[1])) if today and days else date.max)
