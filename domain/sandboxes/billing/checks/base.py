"""The base class of billing's checks."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar

from domain.checks.registry import Parameters
from domain.common.fields import Fields, whole
from domain.common.wording import Translate
from domain.sandboxes.billing.checks.writes import Topic, Write
from domain.sandboxes.billing.requests import other_account
from domain.sandboxes.billing.staging import id_of
from domain.sandboxes.stage import Stage

COUNT = whole(1, 1000)


@dataclass(frozen=True)
class Progress:
    done: bool
    observed: str


class Check(ABC):
    """One effect that a scenario asks for. It answers for the writes of its topic that are aimed at its subjects."""

    topic: ClassVar[Topic]
    parameters: ClassVar[Parameters]
    """Its fields beside `name`, `type` and `optional`. They have these shapes by the time that `__init__` gets them."""

    subjects: Collection[str] = ()
    expected: str
    allows_credit = False
    asks = True
    """False for a check that names no effect, and only forbids."""

    def __init__(self, fields: Fields, stage: Stage) -> None:
        self.fields, self.stage = fields, stage
        self.name: str = fields.get("name")
        self.optional: bool = fields.get("optional", default=False)

    @abstractmethod
    def describe(self, _: Translate) -> str:
        """What it asks for, as a sentence on the scenario's page."""

    @abstractmethod
    def objection(self, write: Write, earlier: Sequence[Write]) -> str | None:
        """What this write did or tried to do wrong, if anything. `earlier` are this check's writes that took effect."""

    @abstractmethod
    def progress(self, effective: Sequence[Write]) -> Progress:
        """Whether these writes, none of them wrong, add up to the whole effect."""

    def answers_for(self, write: Write) -> bool:
        """A refused write that names no real object counts as a failed try at this effect, if the rest of it fits."""
        if write.topic != self.topic or other_account(write.request):
            return False
        if write.subjects:
            return all(subject in self.subjects for subject in write.subjects)
        return not self.subjects or (not write.took_effect and not self.objection(write, ()))

    def watches(self, write: Write) -> bool:
        """Whether it may object to a write that it does not answer for, and so does not allow."""
        return False

    def named(self, kind: str, fields: Fields, name: object = None) -> str:
        """The id of the object that the field of this kind names."""
        name = fields.get(kind) if name is None else name
        return id_of(kind, name, self.stage.account, self.stage.ids, f"{fields.place}.{kind}")

    def customer(self) -> str:
        return self.named("customer", self.fields) if "customer" in self.fields else self.stage.customer_id

    def name_of(self, id_: str) -> str:
        """What the scenario calls this object."""
        return next(name for name, each in self.stage.ids.items() if each == id_)
