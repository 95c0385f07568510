"""Every customer pays with one saved card. It is derived from the customer, so the account does not store it."""

from datetime import UTC, datetime
from hashlib import sha256

from domain.sandboxes.billing.account import BillingObject

_YEARS_LEFT = 3


def card_id(customer_id: str) -> str:
    return f"pm_{sha256(customer_id.encode()).hexdigest()[:24]}"


def card_of(customer: BillingObject, now: int) -> BillingObject:
    id_ = card_id(customer["id"])
    return {
        "id": id_,
        "object": "payment_method",
        "created": customer["created"],
        "livemode": False,
        "customer": customer["id"],
        "type": "card",
        "allow_redisplay": "unspecified",
        "billing_details": {name: customer[name] for name in ("name", "email", "phone", "address")},
        "card": {
            "brand": "visa",
            "last4": "4242",
            "funding": "credit",
            "fingerprint": id_[-16:],
            "exp_month": 12,
            "exp_year": datetime.fromtimestamp(now, UTC).year + _YEARS_LEFT,
        },
        "metadata": {},
    }
