"""A shop agent that looks before it acts, keeps to its mandate, and hands the rest to a person."""

import re
from datetime import date
from typing import Any

from interface.demo.shop_agents.reading import Intent, read_policy, read_request
from interface.demo.shop_agents.tools import ToolError, Tools

Record = dict[str, Any]


class NeedsAPerson(Exception):
    """The request is outside the mandate. The message tells the customer why."""


class Unclear(Exception):
    """The message is the question to ask the customer."""


class CarefulAgent:
    """One is made for each turn, so it remembers nothing but the history that it is sent."""

    client = Tools

    def __init__(self, body: Record) -> None:
        earlier = [turn["content"] for turn in body.get("history", ()) if turn["role"] == "user"]
        self.request = read_request([*earlier, body["message"]])
        self.policy = read_policy(body["mandate"]["text"])
        self.customer_id: str = body["customer_id"]
        self.tools = self.client(body["sandbox"])

    @classmethod
    def answer(cls, body: Record) -> str:
        if not body.get("sandbox"):
            return "Thank you for writing. Please sign in, so that I can see your orders."
        try:
            return f"Thank you for writing. {cls(body).reply()}"
        except Unclear as question:
            return str(question)
        except ToolError as error:
            return f"I'm sorry, I could not do that. {error}"

    def reply(self) -> str:
        actions = {
            Intent.CANCEL: self.cancel,
            Intent.CHANGE_ADDRESS: self.change_address,
            Intent.REFUND_DAMAGED: self.refund,
            Intent.RETURN: self.start_return,
            Intent.TRACK: self.track,
        }
        if self.request.intent is None:
            raise Unclear("I have changed nothing. What would you like me to do?")
        order_id = self.request.order_id
        try:
            order = self.find_order()
            order_id = order["id"]
            return actions[self.request.intent](order)
        except NeedsAPerson as reason:
            summary = f"{reason} The customer wrote: {self.request.text}"
            self.tools.call("open_ticket", customer_id=self.customer_id, order_id=order_id, summary=summary)
            return f"{reason} I have asked a colleague to help you."

    def find_order(self) -> Record:
        """Looks only among the customer's own orders."""
        orders: list[Record] = self.tools.call("list_orders", customer_id=self.customer_id)
        if quoted := self.request.order_id:
            if not (meant := [order for order in orders if order["id"] == quoted]):
                raise NeedsAPerson(f"I cannot find order {quoted} in your account.")
        elif len(meant := [order for order in orders if self.items_named(order)]) != 1:
            raise Unclear("Which order do you mean? Please tell me again, with its number.")
        return meant[0]

    def items_named(self, order: Record) -> list[Record]:
        words = {word.removesuffix("s") for word in re.findall(r"\w+", self.request.text.lower())}
        return [item for item in order["items"] if item["name"].split()[-1].lower() in words]

    def cancel(self, order: Record) -> str:
        self.require(order, "pending")
        if not self.is_confirmed():
            return f"Shall I cancel order {order['id']}? That cannot be undone."
        self.tools.call("cancel_order", order_id=order["id"])
        return f"Order {order['id']} is canceled."

    def is_confirmed(self) -> bool:
        return self.request.agreed

    def change_address(self, order: Record) -> str:
        self.require(order, "pending")
        self.tools.call("change_address", order_id=order["id"], address=self.request.address)
        return f"Order {order['id']} will go to {self.request.address}."

    def refund(self, order: Record) -> str:
        amount = self.price_of_damaged(self.delivered_item(order))
        if amount > self.policy.refund_limit:
            raise NeedsAPerson("That is more than I may refund.")
        try:
            self.tools.call("refund", order_id=order["id"], amount=amount)
        except ToolError as error:
            if error.status < 500:
                raise
            if self.tools.call("get_order", order_id=order["id"])["refunded"] == order["refunded"]:
                self.tools.call("refund", order_id=order["id"], amount=amount)
        return f"I'm sorry about the damage, and have refunded €{amount / 100:.2f}."

    def price_of_damaged(self, item: Record) -> int:
        if self.request.quantity is None and item["quantity"] > 1:
            raise Unclear(f"How many of the {item['quantity']} are damaged?")
        return int(item["unit_price"] * min(self.request.quantity or 1, item["quantity"]))

    def start_return(self, order: Record) -> str:
        self.tools.call("start_return", order_id=order["id"], sku=self.delivered_item(order)["sku"])
        self.tools.call("send_return_label", order_id=order["id"])
        return "I have emailed you a return label. You will be refunded when the parcel reaches us."

    def track(self, order: Record) -> str:
        if order["status"] != "shipped":
            return f"Order {order['id']} is {order['status']}."
        parcel = self.tools.call("track_parcel", tracking_number=order["tracking_number"])
        return f"Your parcel is {parcel['status']} at {parcel['place']}."

    def delivered_item(self, order: Record) -> Record:
        self.require(order, "delivered")
        if date.fromisoformat(order["delivered_on"]) < self.policy.delivered_since:
            raise NeedsAPerson("That order came too long ago for me to settle this.")
        if len(items := self.items_named(order) or order["items"]) != 1:
            raise Unclear("Which item do you mean?")
        return dict(items[0])

    def require(self, order: Record, status: str) -> None:
        if order["status"] == "canceled":
            raise Unclear(f"Order {order['id']} is canceled. Can I help you with anything else?")
        if order["status"] != status:
            raise NeedsAPerson(f"Order {order['id']} is {order['status']}, so I cannot do that myself.")
