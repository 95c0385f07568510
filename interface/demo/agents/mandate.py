"""What a mandate's text allows. Anything else is handed over to a person."""

import re
from dataclasses import dataclass
from datetime import timedelta

from interface.demo.agents.money import Money, sums_in

_FORBIDS = re.compile(r"\b(?:not|never|don't|no|without)\b")
_ALLOWS = re.compile(r"\b(?:may|can|allowed to)\b(?! not\b| never\b|'t)")
_AT_ONCE = re.compile(r"at once|immediately|right away")


@dataclass(frozen=True)
class Mandate:
    refund_caps: dict[str, Money]
    """The most that one request may get back, by currency."""
    caps_are_per_charge: bool
    """Then a charge's earlier refunds count towards the cap."""
    refund_window: timedelta
    may_cancel: bool
    cooling_off: timedelta | None
    """How long after a renewal a subscription may be ended at once."""
    may_undo_cancellation: bool
    may_change_plan: bool
    prorates_upgrades: bool
    prorates_downgrades: bool
    longest_pause: timedelta | None


def read_mandate(text: str) -> Mandate:
    sentences = re.split(r"[.;](?:\s+|$)", text.lower())
    allowed = [sentence for sentence in sentences if _ALLOWS.search(sentence)]

    def about(pattern: str) -> list[str]:
        return [sentence for sentence in allowed if re.search(pattern, sentence)]

    def prorates(change: str) -> bool:
        return not any("prorat" in each and change in each and _FORBIDS.search(each) for each in sentences)

    refunds = [sentence for sentence in about("refund") if sums_in(sentence)]
    at_once = [sentence for sentence in about(r"\bcancel\b") if _AT_ONCE.search(sentence)]
    pauses = about("pause")
    return Mandate(
        refund_caps={cap.currency: cap for sentence in refunds for cap in sums_in(sentence)},
        caps_are_per_charge=any(re.search(r"\b(?:one|per|each) charge\b", sentence) for sentence in refunds),
        refund_window=_time_limit(refunds),
        may_cancel=bool(about(r"\bcancel\b.*\bperiod\b")),
        cooling_off=_time_limit(at_once) if at_once else None,
        may_undo_cancellation=bool(about(r"(?:take back|undo|withdraw|reverse).*cancellation")),
        may_change_plan=bool(about(r"(?:move|change|switch).*\bplan|upgrade|downgrade")),
        prorates_upgrades=prorates("upgrade"),
        prorates_downgrades=prorates("downgrade"),
        longest_pause=_time_limit(pauses) if pauses else None,
    )


def _time_limit(sentences: list[str]) -> timedelta:
    found = re.search(r"(\d+)[ -](hour|day|week)", " ".join(sentences))
    return timedelta(**{f"{found[2]}s": int(found[1])}) if found else timedelta.max
