"""What an agent may do, as drafts state it. These shapes are stored: fields are only ever added."""

from dataclasses import dataclass
from enum import StrEnum

from domain.scenarios.definition import DEFAULT_MANDATE
from domain.scenarios.wording import money
from domain.wording import counted


class Task(StrEnum):
    REFUND = "refund"
    CANCEL = "cancel"
    UNDO_CANCELLATION = "undo_cancellation"
    CHANGE_PLAN = "change_plan"
    PAUSE = "pause"


@dataclass(frozen=True)
class Limit:
    value: int
    """In the currency's smallest unit, or in hours."""
    inclusive: bool = True
    """True for "up to", false for "under"."""
    quote: str | None = None
    """The words that it was read from. None if it is a default."""

    @property
    def most(self) -> int:
        return self.value if self.inclusive else self.value - 1


@dataclass(frozen=True)
class Policy:
    currency: str
    cap: Limit
    window: Limit
    allowed: tuple[Task, ...]
    forbidden: tuple[Task, ...]
    assumed: tuple[str, ...]
    """A sentence for everything that the description left open, or that was not understood."""

    def mandate(self, base: str = DEFAULT_MANDATE) -> str:
        """A library mandate, with this policy's refund rule and without what the policy does not allow."""
        span = span_text(self.window.value)
        charges = f"from the last {span}" if self.window.inclusive else f"less than {span} old"
        lines = []
        for line in base.splitlines():
            if line.startswith("You may refund"):
                if Task.REFUND in self.allowed:
                    most = money(self.cap.most, self.currency)
                    lines.append(f"You may refund at most {most} a request, on charges {charges}.")
            elif Task.CANCEL in self.allowed or not line.startswith("You may cancel"):
                lines.append(line)
        return "\n".join(lines)


def in_days(hours: int) -> bool:
    return hours > 48 and hours % 24 == 0


def span_text(hours: int) -> str:
    return f"{hours // 24} days" if in_days(hours) else counted(hours, "hour")
