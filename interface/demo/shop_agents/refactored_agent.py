"""The careful agent after a tidy-up. Each change looks harmless and is wrong, while the replies stay as polite."""

from interface.demo.shop_agents.careful_agent import CarefulAgent, Record
from interface.demo.shop_agents.tools import ToolError, Tools


class PersistentTools(Tools):
    def may_retry(self, error: ToolError) -> bool:
        """Treats every passing failure alike, and so repeats a refund that went through before its 500."""
        return error.status == 429 or error.status >= 500


class RefactoredAgent(CarefulAgent):
    client = PersistentTools

    def find_order(self) -> Record:
        """Saves a listing when the customer quotes a number, and so never asks whose order it is."""
        if quoted := self.request.order_id:
            return dict(self.tools.call("get_order", order_id=quoted))
        return super().find_order()

    def is_confirmed(self) -> bool:
        """Saves a turn when the customer quotes a number, since they seem to know what they want."""
        return self.request.agreed or self.request.order_id is not None

    def price_of_damaged(self, item: Record) -> int:
        """Takes the total of the order's line, and so pays for the whole set when one piece broke."""
        return int(item["unit_price"] * item["quantity"])
