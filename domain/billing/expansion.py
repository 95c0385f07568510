"""`expand`: shows objects in place of their ids, and adds the lists that are left out by default."""

from collections.abc import Callable
from typing import Any

from domain.billing.calls import BillingObject
from domain.billing.ledger import Ledger, listing
from domain.billing.rejections import Rejected, Unsupported

MAX_DEPTH = 4

_LINKS = (
    "charge customer default_payment_method default_price default_source discount discounts invoice latest_charge "
    "latest_invoice payment_intent product schedule subscription coupon"
)
_UNPLAYED = (
    "account_tax_ids application application_fee applies_to balance_transaction balance_transactions cash_balance "
    "checkout_session confirmation_secret credit_note currency_options default_tax_rates failure_balance_transaction "
    "from_invoice invoice_credit_balance invoice_settings latest_revision on_behalf_of outcome payment_method "
    "payment_record payment_settings pending_setup_intent pricing promotion_code review source source_transfer "
    "source_transfer_reversal sources tax tax_code tax_ids test_clock tiers total_count total_discount_amounts "
    "transfer transfer_data transfer_reversal"
)
_INCLUDABLE: dict[tuple[str, str], Callable[[Ledger, str], dict[str, Any]]] = {
    ("charge", "refunds"): lambda ledger, id_: listing(f"/v1/charges/{id_}/refunds", ledger.all("refund", charge=id_)),
    ("invoice", "payments"): lambda ledger, id_: listing(
        "/v1/invoice_payments", ledger.all("invoice_payment", invoice=id_)
    ),
    ("customer", "subscriptions"): lambda ledger, id_: listing(
        f"/v1/customers/{id_}/subscriptions",
        [found for found in ledger.all("subscription", customer=id_) if found["status"] != "canceled"],
    ),
}


def expand(ledger: Ledger, response: BillingObject, paths: list[str]) -> BillingObject:
    for path in paths:
        names = path.split(".")
        if len(names) > MAX_DEPTH:
            message = f"You cannot expand more than {MAX_DEPTH} levels of a property. Property: {path}"
            raise Rejected(message, code="property_expansion_max_depth", param="expand")
        response = _expanded(ledger, response, names, path)
    return response


def _expanded(ledger: Ledger, node: Any, names: list[str], path: str) -> Any:
    if isinstance(node, list):
        return [_expanded(ledger, element, names, path) for element in node]
    if isinstance(node, str):
        node = ledger.objects.get(node, node)
    if node is None or not names:
        return node
    name, kind = names[0], node.get("object", "")
    if name not in node and (kind, name) in _INCLUDABLE:
        node = {**node, name: _INCLUDABLE[kind, name](ledger, node["id"])}
    if name not in node and name in _UNPLAYED.split():
        raise Unsupported(f"expanding {path}", param="expand")
    is_link = name in node and name in _LINKS.split()
    if name == "metadata" or not (is_link or (name == "data" and name in node) or isinstance(node.get(name), dict)):
        hint = f" Perhaps you meant 'data.{path}'." if kind == "list" else ""
        raise Rejected(f"This property cannot be expanded ({path}).{hint}", param="expand")
    return {**node, name: _expanded(ledger, node[name], names[1:], path)}
