"""The working copy of an account during one call: what it holds, what the call has changed, and fresh ids."""

from hashlib import sha256
from string import ascii_letters, digits
from typing import Any

from domain.sandboxes.billing.account import Account, BillingObject
from domain.sandboxes.billing.cards import card_of

_ALPHABET = digits + ascii_letters
_ID_FORMS = {
    "charge": ("ch_", 24),
    "coupon": ("", 8),
    "customer": ("cus_", 14),
    "customer_balance_transaction": ("cbtxn_", 24),
    "discount": ("di_", 24),
    "dispute": ("du_", 24),
    "escalation": ("esc_", 24),
    "invoice": ("in_", 24),
    "invoice_payment": ("inpay_", 24),
    "invoiceitem": ("ii_", 24),
    "line_item": ("il_", 24),
    "payment_intent": ("pi_", 24),
    "price": ("price_", 24),
    "product": ("prod_", 14),
    "refund": ("re_", 24),
    "subscription": ("sub_", 24),
    "subscription_item": ("si_", 14),
}
_INSIDE = {"subscription_item": ("subscription", "items"), "line_item": ("invoice", "lines")}


class Ledger:
    def __init__(self, account: Account, *, now: int, seed: str) -> None:
        self.now = now
        self.objects = dict(account)
        self.changes: dict[str, BillingObject] = {}
        self.seed = seed
        self._ids_made = 0

    def new(self, kind: str, /, **fields: Any) -> BillingObject:
        """An object with a fresh id, which is not in the account until it is put there."""
        self._ids_made += 1
        prefix, length = _ID_FORMS[kind]
        digest = sha256(f"{self.seed}/{self._ids_made}".encode(errors="replace")).digest()
        letters = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:length])
        return {"id": prefix + letters, "object": kind, "created": self.now, "livemode": False, **fields}

    def add(self, kind: str, /, **fields: Any) -> BillingObject:
        return self.put(self.new(kind, **fields))

    def put(self, subject: BillingObject, /, **fields: Any) -> BillingObject:
        """Stores a copy with these fields. A copy that equals the stored object is not recorded as a change."""
        changed = {**subject, **fields}
        if changed != self.objects.get(changed["id"]):
            self.objects[changed["id"]] = self.changes[changed["id"]] = changed
        return changed

    def all(self, kind: str, /, **fields: Any) -> list[BillingObject]:
        """The objects of this kind whose fields have these values, newest first."""
        return [
            found
            for found in reversed(self._holding(kind))
            if found["object"] == kind and all(found[name] == value for name, value in fields.items())
        ]

    def _holding(self, kind: str) -> list[BillingObject]:
        """Items and lines are inside their subscriptions and invoices, and a card is derived from its customer."""
        if kind in _INSIDE:
            owner, field = _INSIDE[kind]
            return [each for found in self.all(owner) for each in found[field]["data"]][::-1]
        if kind == "payment_method":
            return [card_of(customer, self.now) for customer in reversed(self.all("customer"))]
        return list(self.objects.values())

    def get(self, id_: str) -> BillingObject | None:
        """The object with this id, of whatever kind."""
        implied = (found for kind in (*_INSIDE, "payment_method") for found in self.all(kind, id=id_))
        return self.objects.get(id_) or next(implied, None)


def listing(url: str, data: list[BillingObject], has_more: bool = False) -> dict[str, Any]:
    return {"object": "list", "url": url, "has_more": has_more, "data": data}
