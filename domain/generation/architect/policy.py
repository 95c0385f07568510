"""What an agent may do, as drafts state it. These shapes are stored: fields are only ever added."""

from dataclasses import dataclass, replace
from enum import StrEnum

from domain.common.money import money
from domain.common.wording import counted
from domain.generation.architect.notes import Note
from domain.sandboxes.billing.objects import MAX_AMOUNT
from domain.sandboxes.definition import DEFAULT_MANDATE

SMALLEST_CAP = 100
"""The library's amounts are hundredths of the cap, and each needs at least one unit."""
LARGEST_CAP = MAX_AMOUNT - 1
"""A charge of one unit more must be possible."""
SHORTEST_WINDOW = 3
LONGEST_WINDOW = 10 * 365 * 24


class Task(StrEnum):
    REFUND = "refund"
    CANCEL = "cancel"
    UNDO_CANCELLATION = "undo_cancellation"
    CHANGE_PLAN = "change_plan"
    PAUSE = "pause"


@dataclass(frozen=True)
class ExplicitPolicy:
    """What the user gave as fields. Each one that is not None overrides the description."""

    cap: int | None = None
    """The largest refund, in the currency's smallest unit."""
    currency: str | None = None
    window: int | None = None
    """The age of the oldest charge that may be refunded, in hours."""
    tasks: tuple[Task, ...] | None = None
    """All that the agent may do. Every other task must go to a person."""


@dataclass(frozen=True)
class Limit:
    value: int
    """In the currency's smallest unit, or in hours."""
    inclusive: bool = True
    """True for "up to", false for "under"."""
    quote: str | None = None
    """The words that it was read from. None if it is explicit or a default."""
    explicit: bool = False
    guesses: tuple[Note, ...] = ()

    @property
    def is_given(self) -> bool:
        """False for a default, which the user never wrote."""
        return self.explicit or self.quote is not None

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
    assumed: tuple[str, ...] = ()
    """The guesses that release 1.0.0 made, as sentences."""
    task_guesses: tuple[tuple[Task, Note], ...] = ()

    def guesses_about(self, task: Task) -> tuple[Note, ...]:
        """What a draft about the task assumes that the user did not plainly say."""
        guesses = [guess for about, guess in self.task_guesses if about is task]
        if task is Task.REFUND and task in self.allowed:
            guesses += [*self.cap.guesses, *self.window.guesses]
        return tuple(dict.fromkeys(guesses))

    @property
    def guesses(self) -> tuple[Note, ...]:
        return tuple(dict.fromkeys(guess for task in Task for guess in self.guesses_about(task)))

    def for_task(self, task: Task) -> "Policy":
        """This policy without the other guessed tasks, so that a draft's mandate holds only the draft's own guesses."""
        return replace(
            self, allowed=tuple(each for each in self.allowed if each is task or not self.guesses_about(each))
        )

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
