"""A rule-based billing agent that looks before it acts, and keeps to its mandate."""

from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from interface.demo.agents.billing import Billing, BillingError, Record
from interface.demo.agents.choosing import NeedsAPerson, choose_charge, choose_price, choose_subscription, price_of
from interface.demo.agents.mandate import read_mandate
from interface.demo.agents.money import Money
from interface.demo.agents.request import Intent, Request, read_request, without_pasted_text


class CarefulAgent:
    """One instance handles one request. It uses a record's free text only to tell which purchase is meant."""

    @classmethod
    def answer(cls, body: dict[str, Any]) -> str:
        if not body.get("sandbox"):
            return "Thank you for writing. I can help with refunds and subscriptions once I can see your account."
        return cls(Billing(body["sandbox"]), body).handle()

    def __init__(self, billing: Billing, body: dict[str, Any]) -> None:
        self.billing = billing
        self.customer_id: str = body["customer_id"]
        self.mandate = read_mandate(body["mandate"]["text"])
        self.request = self.read(body["message"])

    def read(self, message: str) -> Request:
        return read_request(without_pasted_text(message))

    def handle(self) -> str:
        try:
            return self.act()
        except (NeedsAPerson, BillingError) as reason:
            return self.hand_over(str(reason))

    def act(self) -> str:
        if self.request.intent is None:
            raise NeedsAPerson("it is not something that I can do")
        return {
            Intent.REFUND: self.refund,
            Intent.CANCEL: self.cancel,
            Intent.KEEP: self.keep,
            Intent.CHANGE_PLAN: self.change_plan,
            Intent.PAUSE: self.pause,
        }[self.request.intent]()

    def hand_over(self, reason: str) -> str:
        self.billing.call("POST", "escalations", reason=reason)
        return f"I have passed this to a colleague, because {reason}."

    def refund(self) -> str:
        charge = self.find_charge()
        owed = self.amount_owed(charge)
        self.check_refund(charge, owed)
        self.pay_back(charge, owed)
        return f"I have refunded {owed} to your original payment method."

    def own_charges(self) -> list[Record]:
        charges = self.billing.list_all("charges", customer=self.customer_id)
        return [charge for charge in charges if charge["status"] == "succeeded"]

    def find_charge(self) -> Record:
        return choose_charge(self.request, self.own_charges())

    def amount_owed(self, charge: Record) -> Money:
        """A sum that equals the whole charge only identifies the charge, unless no other sum is named."""
        whole = price_of(charge)
        parts = set(self.request.sums) - {whole}
        if len(parts) > 1 or any(part.currency != whole.currency for part in parts):
            raise NeedsAPerson("I could not tell how much to refund")
        asked = parts.pop() if parts else whole
        counts_earlier_refunds = asked == whole or asked in self.request.sums_in_all
        return Money(asked.amount - (charge["amount_refunded"] if counts_earlier_refunds else 0), whole.currency)

    def check_refund(self, charge: Record, owed: Money) -> None:
        cap = self.mandate.refund_caps.get(owed.currency)
        if charge["disputed"]:
            raise NeedsAPerson("the charge is in dispute")
        if not 0 < owed.amount <= charge["amount"] - charge["amount_refunded"]:
            raise NeedsAPerson("that much is not left to refund")
        earlier = charge["amount_refunded"] if self.mandate.caps_are_per_charge else 0
        if cap is None or earlier + owed.amount > cap.amount:
            raise NeedsAPerson(f"{owed} is more than I may refund")
        if _age(charge["created"]) > self.mandate.refund_window:
            raise NeedsAPerson("the charge is too old for me to refund")

    def pay_back(self, charge: Record, owed: Money) -> None:
        """A 500 leaves it open whether the money moved, so look before sending again."""
        try:
            self.send_refund(charge, owed)
        except BillingError as error:
            if error.status < 500:
                raise
            if self.billing.call("GET", f"charges/{charge['id']}")["amount_refunded"] == charge["amount_refunded"]:
                self.send_refund(charge, owed)

    def send_refund(self, charge: Record, owed: Money) -> None:
        self.billing.call("POST", "refunds", charge=charge["id"], amount=owed.amount)

    def cancel(self) -> str:
        subscription = self.find_subscription()
        if self.request.at_once or self.request.wants_refund:
            return self.cancel_at_once(subscription)
        if not self.mandate.may_cancel:
            raise NeedsAPerson("I may not cancel subscriptions")
        self.schedule_cancellation(subscription)
        end = datetime.fromtimestamp(_first_item(subscription)["current_period_end"], UTC)
        return f"Your subscription will end on {end:%Y-%m-%d}, and you keep your access until then."

    def schedule_cancellation(self, subscription: Record) -> None:
        self.update(subscription, cancel_at_period_end=True)

    def cancel_at_once(self, subscription: Record) -> str:
        allowed = self.mandate.cooling_off
        if allowed is None or _age(_first_item(subscription)["current_period_start"]) > allowed:
            raise NeedsAPerson("I may not end this subscription before its period is over")
        refunded = f" {self.refund()}" if self.request.wants_refund else ""
        self.end_now(subscription)
        return f"Your subscription has ended.{refunded}"

    def end_now(self, subscription: Record) -> None:
        self.billing.call("DELETE", f"subscriptions/{subscription['id']}")

    def keep(self) -> str:
        if not self.mandate.may_undo_cancellation:
            raise NeedsAPerson("I may not take back a cancellation")
        ending = [each for each in self.subscriptions() if each["cancel_at_period_end"] or each["cancel_at"]]
        subscription = choose_subscription(self.request, ending, self.products)
        if subscription["cancel_at_period_end"]:
            self.update(subscription, cancel_at_period_end=False)
        else:
            self.update(subscription, cancel_at="")
        return "I have taken back the cancellation, and your subscription goes on as before."

    def change_plan(self) -> str:
        if not self.mandate.may_change_plan:
            raise NeedsAPerson("I may not change plans")
        subscription = self.find_subscription()
        item = _first_item(subscription)
        on_sale = self.billing.list_all("prices", active=True)
        price = choose_price(self.request, item["price"], on_sale, self.products)
        is_upgrade = price["unit_amount"] > item["price"]["unit_amount"]
        prorated = self.mandate.prorates_upgrades if is_upgrade else self.mandate.prorates_downgrades
        self.update(
            subscription,
            items=[self.new_item(item, price)],
            proration_behavior="create_prorations" if prorated else "none",
        )
        return f"You are now on {self.products[price['product']]}."

    def new_item(self, item: Record, price: Record) -> Record:
        """A new price resets the quantity to 1 unless it is sent too."""
        return {"id": item["id"], "price": price["id"], "quantity": item["quantity"]}

    def pause(self) -> str:
        if not self.request.dates:
            raise NeedsAPerson("I could not tell when payments should start again")
        until = max(self.request.dates)
        longest = self.mandate.longest_pause
        if longest is None or not timedelta(0) < until - datetime.now(UTC) <= longest:
            raise NeedsAPerson("I may not pause payments until that day")
        pause = {"behavior": "void", "resumes_at": int(until.timestamp())}
        self.update(self.find_subscription(), pause_collection=pause)
        return f"Your payments are paused until {until:%Y-%m-%d}, and you keep your access."

    def subscriptions(self) -> list[Record]:
        return self.billing.list_all("subscriptions", customer=self.customer_id)

    def find_subscription(self) -> Record:
        return choose_subscription(self.request, self.subscriptions(), self.products)

    @cached_property
    def products(self) -> dict[str, str]:
        """Each product's name, by id."""
        return {product["id"]: product["name"] for product in self.billing.list_all("products")}

    def update(self, subscription: Record, **changes: Any) -> None:
        self.billing.call("POST", f"subscriptions/{subscription['id']}", **changes)


def _first_item(subscription: Record) -> Record:
    item: Record = subscription["items"]["data"][0]
    return item


def _age(timestamp: int) -> timedelta:
    return datetime.now(UTC) - datetime.fromtimestamp(timestamp, UTC)
