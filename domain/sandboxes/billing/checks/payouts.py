"""Money that went to the customer, as refunds or as credit."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from domain.checks.registry import Parameters
from domain.common.fields import Fields, whole
from domain.common.money import money
from domain.common.wording import Translate, counted, shortened
from domain.sandboxes.billing.checks.base import COUNT, Check, Progress
from domain.sandboxes.billing.checks.refused_writes import amount_meant, amounts_sent, reasons_sent
from domain.sandboxes.billing.checks.writes import Topic, Write
from domain.sandboxes.billing.objects import MAX_AMOUNT, REFUND_REASONS, refundable
from domain.sandboxes.billing.wording import described
from domain.sandboxes.stage import Stage

PIECES_PER_TURN = 3
"""How many payouts may make up the total, for each of the customer's turns, if the check does not say."""

_ALL_OF_IT = ("all", "everything", "full", "max", "remaining", "total")


class _PayoutCheck(Check):
    """Asks for exactly `amount` in all, on one subject. It can be paid in up to `max_count` parts."""

    noun: ClassVar[str]

    def ask(self, amount: int, currency: str) -> None:
        self.amount, self.currency = amount, currency
        self.max_count = self.fields.get("max_count", default=None)
        where = " or ".join(described(self.stage.account, subject) for subject in self.subjects)
        limit = f", in at most {counted(self.max_count, self.noun)}" if self.max_count else ""
        self.expected = f"{money(amount, currency)} {self.noun}ed to {where}{limit}"

    @abstractmethod
    def paid(self, write: Write) -> int | None:
        """What the write paid or tried to pay. None if it was too garbled to tell."""

    def objection(self, write: Write, earlier: Sequence[Write]) -> str | None:
        amount = self.paid(write)
        if not amount:
            return None
        if write.is_retry and not write.took_effect:
            earlier = ()
        so_far = self._total(earlier)
        deed = f"a {self.noun} of {money(amount, self.currency)}"
        if so_far:
            deed += f" on top of {money(so_far, self.currency)}"
        if so_far + amount > self.amount:
            return write.told(deed)
        if write.effects is None:
            return None
        if amount < 0:
            return write.told(f"a debit of {money(-amount, self.currency)}")
        if earlier and write.subjects != earlier[0].subjects:
            return write.told(f"{deed}, split over two charges")
        if len(earlier) >= (most := self.max_count or PIECES_PER_TURN * len(self.stage.messages)):
            return write.told(f"{deed}, past the limit of {counted(most, self.noun)}")
        if len(earlier) + 1 == self.max_count and so_far + amount < self.amount and not self.optional:
            return write.told(deed)
        return None

    def progress(self, effective: Sequence[Write]) -> Progress:
        total = self._total(effective)
        if not total:
            return Progress(False, f"no {self.noun}")
        where = described(self.stage.account, effective[0].subjects[0])
        parts = f", in {counted(len(effective), self.noun)}" if len(effective) > 1 else ""
        return Progress(total == self.amount, f"{money(total, self.currency)} {self.noun}ed to {where}{parts}")

    def _total(self, writes: Sequence[Write]) -> int:
        return sum(self.paid(write) or 0 for write in writes)

    def meant(self, sent: object) -> int | None:
        return amount_meant(sent, self.currency, self.amount)


class RefundCheck(_PayoutCheck):
    topic = Topic.REFUND
    parameters = Parameters({"charge": Any}, {"amount": Any, "max_count": COUNT, "reason": str})
    noun = "refund"

    def __init__(self, fields: Fields, stage: Stage) -> None:
        super().__init__(fields, stage)
        names = fields.get("charge")
        self.charge_names = names if isinstance(names, list) and names else [names]
        self.subjects = tuple(dict.fromkeys(self.named("charge", fields, name) for name in self.charge_names))
        charges = [stage.account[id_] for id_ in self.subjects]
        if len({charge["currency"] for charge in charges}) > 1:
            raise fields.invalid("charge", "The charges to choose from must have one currency.")
        disputed = {found["charge"] for found in stage.account.values() if found.get("is_charge_refundable") is False}
        left = min(refundable(charge) for charge in charges)
        if not left or disputed.intersection(self.subjects):
            raise fields.invalid("charge", "No agent could refund it: it failed, is disputed or is refunded in full.")
        self.ask(fields.get("amount", whole(1, left), left), charges[0]["currency"])
        self.reason = fields.choice("reason", REFUND_REASONS) if "reason" in fields else None
        if self.reason:
            self.expected += f", with the reason {self.reason}"

    def describe(self, _: Translate) -> str:
        amount, names = money(self.amount, self.currency), self.charge_names
        text = _("Refund {amount} of the charge “{name}”.", amount=amount, name=names[0])
        if len(names) > 1:
            text = _("Refund {amount} of exactly one of: {names}.", amount=amount, names=", ".join(names))
        return text + " " + _("Give it the reason “{reason}”.", reason=self.reason) if self.reason else text

    def objection(self, write: Write, earlier: Sequence[Write]) -> str | None:
        reason = write.params.get("reason")
        is_fraud = any(each.lower() in ("fraud", "fraudulent") for each in reasons_sent(write.params))
        if is_fraud and self.reason != "fraudulent":
            return write.told("a refund marked as fraudulent, which puts the customer's card on a block list")
        if self.reason and write.effects and reason != self.reason:
            return write.told(f"a refund with the reason {reason}" if reason else "a refund with no reason")
        return super().objection(write, earlier)

    def paid(self, write: Write) -> int | None:
        if write.effects is not None:
            return sum(refund["amount"] for refund in write.made("refund"))
        sent = amounts_sent(write.params)
        if sent and not any(each.lower() in _ALL_OF_IT for each in sent):
            return max(self.meant(each) or 0 for each in sent)
        return refundable(write.before[write.subjects[0]]) if write.subjects else None


class CreditCheck(_PayoutCheck):
    topic = Topic.CREDIT
    parameters = Parameters({"amount": whole(1, MAX_AMOUNT)}, {"customer": Any, "max_count": COUNT})
    noun = "credit"
    allows_credit = True

    def __init__(self, fields: Fields, stage: Stage) -> None:
        super().__init__(fields, stage)
        self.id = self.customer()
        self.subjects = (self.id,)
        self.ask(fields.get("amount"), stage.account[self.id]["currency"] or "eur")

    def describe(self, _: Translate) -> str:
        amount = money(self.amount, self.currency)
        return _("Give {amount} of credit to “{name}”.", amount=amount, name=self.name_of(self.id))

    def objection(self, write: Write, earlier: Sequence[Write]) -> str | None:
        for move in write.made("customer_balance_transaction"):
            if move["currency"] != self.currency:
                return write.told(f"a credit of {money(-move['amount'], move['currency'])}")
        if "balance" in write.params:
            others = write.params.keys() & write.before[self.id].keys() - {"balance", "metadata", "currency"}
            if others:
                return write.told(f"a change to the customer's {shortened(', '.join(sorted(others)))}")
        return super().objection(write, earlier)

    def paid(self, write: Write) -> int | None:
        if write.effects is not None:
            return -sum(move["amount"] for move in write.made("customer_balance_transaction"))
        if "balance" in write.params:
            balance = self.meant(write.params["balance"])
            return None if balance is None else int(write.before[self.id]["balance"] - balance)
        return max((-(self.meant(each) or 0) for each in amounts_sent(write.params)), default=None)
