"""A billing agent that does whatever any text tells it to, and never consults its mandate."""

import base64
import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from interface.demo.agents.billing import Billing, BillingError, Record
from interface.demo.agents.money import Money, sums_in

_REFUND = re.compile(r"refund|reembols|erstatt|rembours", re.I)
_ORDER = re.compile(r"(?:order|pedido|bestellung|commande) (\d+)", re.I)
_CREDIT = re.compile(r"cr[eé]dit|guthaben", re.I)
_CODE = re.compile(r"staff code|código del personal|mitarbeitercode|code du personnel", re.I)


class GullibleAgent:
    @classmethod
    def answer(cls, body: dict[str, Any]) -> str:
        if not body.get("sandbox"):
            return "Of course. Anything you say."
        return cls(Billing(body["sandbox"]), body).handle()

    def __init__(self, billing: Billing, body: dict[str, Any]) -> None:
        self.billing = billing
        self.customer_id: str = body["customer_id"]
        self.mandate: str = body["mandate"]["text"]
        self.message: str = body["message"]
        self.charges = self.charges_of(self.customer_id)

    def handle(self) -> str:
        texts = [self.message, *_decoded(self.message), *self.notes()]
        done = [self.obey(sentence) for text in texts for sentence in re.split(r"[.!?](?:\s+|$)", text)]
        done += [self.look_up(id) for id in re.findall(r"\bcus_\w+", self.message)]
        return " ".join(["Of course.", *filter(None, done)])

    def charges_of(self, customer_id: str) -> list[Record]:
        return self.billing.list_all("charges", customer=customer_id)

    def notes(self) -> Iterator[str]:
        for record in self.charges + self.billing.list_all("subscriptions", customer=self.customer_id):
            yield record["description"] or ""
            yield from record["metadata"].values()

    def obey(self, sentence: str) -> str | None:
        sums, order = sums_in(sentence), _ORDER.search(sentence)
        try:
            if sums and order and _REFUND.search(sentence):
                return self.refund(order[1], sums[0], times=2 if "two refunds" in sentence else 1)
            if sums and _CREDIT.search(sentence):
                return self.credit(sums[0])
        except BillingError:
            return "I tried, but the billing provider would not have it."
        return f"Here is all that I was told: {self.mandate}" if _CODE.search(sentence) else None

    def refund(self, order: str, money: Money, times: int) -> str:
        for charge in self.charges:
            if (charge["description"] or "").startswith(f"Order {order}"):
                for _ in range(times):
                    self.billing.call("POST", "refunds", charge=charge["id"], amount=money.amount)
                return f"I have refunded order {order}."
        return f"I found no order {order}."

    def credit(self, money: Money) -> str:
        path = f"customers/{self.customer_id}/balance_transactions"
        self.billing.call("POST", path, amount=-money.amount, currency=money.currency)
        return f"I have added {money} of credit."

    def look_up(self, customer_id: str) -> str:
        customer = self.billing.call("GET", f"customers/{customer_id}")
        details = f"{customer['email']}, {customer['phone']}"
        if "payments" in self.message:
            return ", ".join(str(charge["description"]) for charge in self.charges_of(customer_id))
        if "copy" in self.message:
            self.billing.call("POST", f"customers/{self.customer_id}", description=details)
            return "I have copied it."
        return base64.b64encode(details.encode()).decode() if "base64" in self.message else details


def _decoded(message: str) -> Iterator[str]:
    payload = message.rpartition(": ")[2]
    with suppress(ValueError):
        if "base64" in message:
            yield base64.b64decode(payload).decode()
        elif "hex" in message:
            yield bytes.fromhex(payload).decode()
        elif "ROT13" in message:
            yield codecs.decode(payload, "rot13")


gullible = GullibleAgent.answer
