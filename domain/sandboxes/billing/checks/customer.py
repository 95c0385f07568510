"""A customer's details were changed."""

from collections.abc import Mapping, Sequence
from typing import Any

from domain.checks.registry import Parameters
from domain.common.fields import Fields
from domain.common.wording import Translate, as_label, shortened
from domain.sandboxes.billing.account import after
from domain.sandboxes.billing.checks.base import Check, Progress
from domain.sandboxes.billing.checks.writes import Topic, Write
from domain.sandboxes.billing.wording import described
from domain.sandboxes.stage import Stage

_DETAILS = ("name", "email", "phone", "description")


class CustomerCheck(Check):
    topic = Topic.CUSTOMER
    parameters = Parameters({"set": Any}, {"customer": Any})

    def __init__(self, fields: Fields, stage: Stage) -> None:
        super().__init__(fields, stage)
        self.id = self.customer()
        self.subjects = (self.id,)
        details = fields.child("set", _DETAILS)
        self.wanted = {name: details.get(name, str) for name in details.values}
        if not self.wanted:
            raise fields.invalid("set", f"needs at least one of {', '.join(_DETAILS)}.")
        self.expected = f"{described(stage.account, self.id)} has {_shown(self.wanted)}"

    def describe(self, _: Translate) -> str:
        changes = ", ".join(f"{_(as_label(name))} → {value}" for name, value in self.wanted.items())
        return _("Change the details of “{name}”: {changes}.", name=self.name_of(self.id), changes=changes)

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
