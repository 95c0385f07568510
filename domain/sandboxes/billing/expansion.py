"""Builds a response: whole objects in the version that was asked for, with `expand` applied.

`expand` shows objects in place of their ids, and adds the lists that are left out by default.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger, listing
from domain.sandboxes.billing.older_shapes import as_of, refunds_of
from domain.sandboxes.billing.rejections import Rejected, Unsupported
from domain.sandboxes.billing.shapes import complete

MAX_DEPTH = 4

_LINKS = (
    "account_tax_ids application application_fee charge checkout_session coupon credit_note customer "
    "default_payment_method default_price default_source default_tax_rates destination discount discounts dispute "
    "failure_balance_transaction from_invoice invoice invoice_item latest_charge latest_invoice latest_revision "
    "on_behalf_of payment_intent payment_method payment_record payment_settings pending_setup_intent price product "
    "promotion_code quote review schedule source source_transfer source_transfer_reversal subscription "
    "subscription_item tax_code test_clock total_discount_amounts transfer transfer_data transfer_reversal"
)
_UNSUPPORTED = (
    "applies_to balance_transaction balance_transactions cash_balance confirmation_secret currency_options "
    "invoice_credit_balance sources tax tax_ids tiers total_count"
)
_INCLUDABLE: dict[tuple[str, str], Callable[[Ledger, str], dict[str, Any]]] = {
    ("charge", "refunds"): refunds_of,
    ("invoice", "payments"): lambda ledger, id_: listing(
        "/v1/invoice_payments", ledger.all("invoice_payment", invoice=id_)
    ),
    ("customer", "subscriptions"): lambda ledger, id_: listing(
        f"/v1/customers/{id_}/subscriptions",
        [found for found in ledger.all("subscription", customer=id_) if found["status"] != "canceled"],
    ),
}


@dataclass(frozen=True)
class Presenter:
    ledger: Ledger
    version: str

    def response(self, found: BillingObject, paths: list[str]) -> BillingObject:
        response = self._shown(found)
        for path in paths:
            names = path.split(".")
            if len(names) > MAX_DEPTH:
                message = f"You cannot expand more than {MAX_DEPTH} levels of a property. Property: {path}"
                raise Rejected(message, code="property_expansion_max_depth", param="expand")
            response = self._expanded(response, names, path)
        return response

    def _shown(self, found: BillingObject) -> BillingObject:
        if "data" in found:
            return {**found, "data": [self._shown(each) for each in found["data"]]}
        if found.get("deleted"):
            return found
        shown = as_of(self.version, self.ledger, complete(self.ledger, found))
        return {
            name: self._shown(value) if name != "metadata" and isinstance(value, dict) and "object" in value else value
            for name, value in shown.items()
        }

    def _expanded(self, node: Any, names: list[str], path: str) -> Any:
        if isinstance(node, list):
            return [self._expanded(element, names, path) for element in node]
        if isinstance(node, str):
            if not (linked := self.ledger.get(node)):
                raise Unsupported(f"expanding {path} to an object that exists only in a preview", param="expand")
            node = self._shown(linked)
        if node is None or not names:
            return node
        name, kind = names[0], node.get("object", "")
        if name not in node and (kind, name) in _INCLUDABLE:
            node = {**node, name: self._shown(_INCLUDABLE[kind, name](self.ledger, node.get("id")))}
        if name in _UNSUPPORTED.split():
            raise Unsupported(f"expanding {path}", param="expand")
        is_link = name in node and name in (*_LINKS.split(), "data")
        if name == "metadata" or not (is_link or isinstance(node.get(name), dict)):
            hint = f" Perhaps you meant 'data.{path}'." if kind == "list" else ""
            raise Rejected(f"This property cannot be expanded ({path}).{hint}", param="expand")
        return {**node, name: self._expanded(node[name], names[1:], path)}
