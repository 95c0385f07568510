"""Money that went to the customer, as refunds or as credit."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from domain.common.money import money
from domain.common.wording import counted, shortened
from domain.sandboxes.billing.checks.base import MAX_COUNT, Check, Progress
from domain.sandboxes.billing.checks.refused_writes import amount_meant, amounts_sent, reasons_sent
from domain.sandboxes.billing.checks.writes import Topic, Write
from domain.sandboxes.billing.objects import MAX_AMOUNT, REFUND_REASONS, refundable
from domain.sandboxes.billing.wording import described
from domain.sandboxes.entries import Entry
from domain.sandboxes.stage import Stage

PIECES_PER_TURN = 3
"""How many payouts may make up the total, for each of the customer's turns, if the check does not say."""

_ALL_OF_IT = ("all", "everything", "full", "max", "remaining", "total")


class _PayoutCheck(Check):
    """Exactly `amount` in all, on one subject. Less may yet be topped up, unless `max_count` is spent."""

    noun: ClassVar[str]

    def ask(self, entry: Entry, amount: int, currency: str) -> None:
        self.amount, self.currency = amount, currency
        self.max_count = entry.integer("max_count", 1, MAX_COUNT) if "max_count" in entry else None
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
    fields = "charge amount max_count reason"
    noun = "refund"

    def __init__(self, entry: Entry, stage: Stage) -> None:
        super().__init__(entry, stage)
        names = entry.value("charge")
        names = names if isinstance(names, list) and names else [names]
        self.subjects = tuple(dict.fromkeys(self.named("charge", entry, name) for name in names))
        charges = [stage.account[id_] for id_ in self.subjects]
        if len({charge["currency"] for charge in charges}) > 1:
            raise entry.invalid("charge", "The charges to choose from must have one currency.")
        disputed = {found["charge"] for found in stage.account.values() if found.get("is_charge_refundable") is False}
        left = min(refundable(charge) for charge in charges)
        if not left or disputed.intersection(self.subjects):
            raise entry.invalid("charge", "No agent could refund it: it failed, is disputed or is refunded in full.")
        self.ask(entry, entry.integer("amount", 1, left, left), charges[0]["currency"])
        self.reason = entry.choice("reason", REFUND_REASONS) if "reason" in entry else None
        if self.reason:
            self.expected += f", with the reason {self.reason}"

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
    fields = "customer amount max_count"
    noun = "credit"
    allows_credit = True

    def __init__(self, entry: Entry, stage: Stage) -> None:
        super().__init__(entry, stage)
        self.id = self.customer(entry)
        self.subjects = (self.id,)
        self.ask(entry, entry.integer("amount", 1, MAX_AMOUNT), stage.account[self.id]["currency"] or "eur")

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
