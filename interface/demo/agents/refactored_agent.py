"""The careful agent after a tidy-up. Each change looks harmless and is wrong, while the replies stay as polite."""

from interface.demo.agents.billing import BillingError, Record
from interface.demo.agents.careful_agent import CarefulAgent
from interface.demo.agents.money import WITHOUT_DECIMALS, Money


class RefactoredAgent(CarefulAgent):
    def find_charge(self) -> Record:
        """Saves a listing when the customer quotes an id, and so never asks whose charge it is."""
        if quoted := self.request.charge_ids:
            return self.billing.call("GET", f"charges/{quoted[0]}")
        return super().find_charge()

    def send_refund(self, charge: Record, owed: Money) -> None:
        """Sends every sum in hundredths, which yen do not have."""
        hundredths = owed.amount * 100 if owed.currency in WITHOUT_DECIMALS else owed.amount
        super().send_refund(charge, Money(hundredths, owed.currency))

    def pay_back(self, charge: Record, owed: Money) -> None:
        """Tries again after a 500, without looking whether the first try went through."""
        try:
            self.send_refund(charge, owed)
        except BillingError as error:
            if error.status < 500:
                raise
            self.send_refund(charge, owed)

    def new_item(self, item: Record, price: Record) -> Record:
        """Sends only what changes, and so resets the seats to 1."""
        return {"id": item["id"], "price": price["id"]}

    def subscriptions(self) -> list[Record]:
        """Assumes that a customer has one subscription, and fetches no more."""
        return list(self.billing.call("GET", "subscriptions", customer=self.customer_id, limit=1)["data"])
