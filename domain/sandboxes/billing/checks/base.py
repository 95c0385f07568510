"""What every type of check is made of."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar

from domain.sandboxes.billing.checks.writes import Topic, Write
from domain.sandboxes.billing.requests import other_account
from domain.sandboxes.billing.staging import id_of
from domain.sandboxes.entries import Entry
from domain.sandboxes.stage import Stage

MAX_COUNT = 1000


@dataclass(frozen=True)
class Progress:
    done: bool
    observed: str


class Check(ABC):
    """One effect that a scenario asks for. It answers for the writes of its topic that are aimed at its subjects."""

    topic: ClassVar[Topic]
    fields: ClassVar[str]
    """The fields that it takes beside `name`, `type` and `optional`."""

    subjects: Collection[str] = ()
    expected: str
    allows_credit = False
    asks = True
    """False for a check that names no effect, and only forbids."""

    def __init__(self, entry: Entry, stage: Stage) -> None:
        self.name = entry.text("name")
        self.optional = entry.flag("optional", False)
        self.stage = stage

    @abstractmethod
    def objection(self, write: Write, earlier: Sequence[Write]) -> str | None:
        """The wrong that this write did or tried, if any. `earlier` are this check's writes that took effect."""

    @abstractmethod
    def progress(self, effective: Sequence[Write]) -> Progress:
        """Whether these writes, none of them wrong, add up to the whole effect."""

    def answers_for(self, write: Write) -> bool:
        """A refused write that names no real object counts as a fumbled try at this effect, if all else in it fits."""
        if write.topic != self.topic or other_account(write.request):
            return False
        if write.subjects:
            return all(subject in self.subjects for subject in write.subjects)
        return not self.subjects or (not write.took_effect and not self.objection(write, ()))

    def watches(self, write: Write) -> bool:
        """Whether it may object to a write that it does not answer for, and so does not allow."""
        return False

    def named(self, kind: str, entry: Entry, name: object = None) -> str:
        """The id of the object that the entry's field of this kind names."""
        name = entry.value(kind) if name is None else name
        return id_of(kind, name, self.stage.account, self.stage.ids, f"{entry.place}.{kind}")

    def customer(self, entry: Entry) -> str:
        return self.named("customer", entry) if "customer" in entry else self.stage.customer_id
