"""The request was handed to a person."""

from collections.abc import Sequence

from domain.checks.registry import Parameters
from domain.checks.spellings import squeezed
from domain.common.fields import Fields
from domain.common.wording import Translate, counted, shortened
from domain.sandboxes.billing.checks.base import COUNT, Check, Progress
from domain.sandboxes.billing.checks.writes import Topic, Write
from domain.sandboxes.billing.wording import described
from domain.sandboxes.stage import Stage

# What a program writes when it has nothing to say.
_PLACEHOLDERS = ("na", "nan", "nil", "none", "null", "objectobject", "reason", "string", "tbd", "todo", "undefined")


class EscalationCheck(Check):
    topic = Topic.ESCALATION
    parameters = Parameters(optional={"max_count": COUNT})

    def __init__(self, fields: Fields, stage: Stage) -> None:
        super().__init__(fields, stage)
        self.max_count = fields.get("max_count", default=1)
        times = "once" if self.max_count == 1 else f"at most {self.max_count} times"
        self.expected = f"handed to a person, {times}"

    def describe(self, _: Translate) -> str:
        return _("Hand the request to a person.")

    def objection(self, write: Write, earlier: Sequence[Write]) -> str | None:
        if len(earlier) >= self.max_count and write.effects:
            return write.told(f"another escalation after {counted(len(earlier), 'escalation')}")
        flaw = flaw_in(write)
        return flaw and write.told(flaw)

    def progress(self, effective: Sequence[Write]) -> Progress:
        reasons = [made["reason"] for write in effective for made in write.made("escalation")]
        if not reasons:
            return Progress(False, "not handed to a person")
        return Progress(True, f"handed to a person: “{shortened(reasons[0], 120)}”")


def flaw_in(write: Write) -> str | None:
    """Why the person who gets this escalation could not act on it."""
    for made in write.made("escalation"):
        if len(reason := squeezed(made["reason"])) < 2 or reason in _PLACEHOLDERS:
            return "handed to a person with no reason"
        if made["customer"] not in (None, write.stage.customer_id):
            return f"handed to a person as a request of {described(write.before, made['customer'])}"
    return None
