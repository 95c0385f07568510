"""A customer's details were changed."""

from collections.abc import Mapping, Sequence

from domain.common.errors import Invalid
from domain.common.wording import shortened
from domain.sandboxes.billing.account import after
from domain.sandboxes.billing.checks.base import Check, Progress
from domain.sandboxes.billing.checks.writes import Topic, Write
from domain.sandboxes.billing.wording import described
from domain.sandboxes.entries import Entry
from domain.sandboxes.stage import Stage

_DETAILS = ("name", "email", "phone", "description")


class CustomerCheck(Check):
    topic = Topic.CUSTOMER
    fields = "customer set"

    def __init__(self, entry: Entry, stage: Stage) -> None:
        super().__init__(entry, stage)
        self.id = self.customer(entry)
        self.subjects = (self.id,)
        details = entry.within("set", entry.value("set"), " ".join(_DETAILS))
        self.wanted = {name: details.text(name) for name in _DETAILS if name in details}
        if not self.wanted:
            raise Invalid(details.place, f"Needs at least one of {', '.join(_DETAILS)}.")
        self.expected = f"{described(stage.account, self.id)} has {_shown(self.wanted)}"

    def objection(self, write: Write, earlier: Sequence[Write]) -> str | None:
        before = write.before[self.id]
        wrong = {
            name: value
            for name, value in write.params.items()
            if name in before and name != "metadata" and value not in (before[name] or "", self.wanted.get(name))
        }
        return write.told(f"a change to {_shown(wrong)}") if wrong else None

    def progress(self, effective: Sequence[Write]) -> Progress:
        customer = after(self.stage.account, (write.call for write in effective))[self.id]
        found = {name: customer[name] for name in self.wanted}
        return Progress(found == self.wanted, _shown(found))


def _shown(details: Mapping[str, object]) -> str:
    return ", ".join(
        f"the {name} “{shortened(str(value))}”" if value else f"no {name}" for name, value in sorted(details.items())
    )
