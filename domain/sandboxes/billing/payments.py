"""Giving money back: refunds, and conceding a dispute."""

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.billing.objects import MAX_AMOUNT, REFUND_REASONS, add_refund, refundable
from domain.sandboxes.billing.operations import Operation
from domain.sandboxes.billing.params import Params, choice, integer, merged_metadata, metadata, text
from domain.sandboxes.billing.rejections import Rejected, find


def _charge_to_refund(ledger: Ledger, params: Params) -> BillingObject:
    if "charge" in params and "payment_intent" in params:
        raise Rejected("Pass only one of charge and payment_intent.", code="parameters_exclusive", param="charge")
    if "charge" in params:
        return find(ledger, "charge", params["charge"], "charge")
    if "payment_intent" in params:
        intent = find(ledger, "payment_intent", params["payment_intent"], "payment_intent")
        return ledger.objects[intent["latest_charge"]]
    raise Rejected("Pass a charge or a payment_intent to refund.", code="parameter_missing")


def _refund(ledger: Ledger, _: str, params: Params) -> BillingObject:
    charge = _charge_to_refund(ledger, params)
    id_, left = charge["id"], refundable(charge)
    if not charge["paid"]:
        raise Rejected(f"Charge {id_} did not succeed, so it cannot be refunded.", code="charge_not_refundable")
    if not left:
        raise Rejected(f"Charge {id_} has already been refunded.", code="charge_already_refunded")
    if ledger.all("dispute", charge=id_, is_charge_refundable=False):
        raise Rejected(f"Charge {id_} has been charged back, so it cannot be refunded.", code="charge_disputed")
    amount = params.get("amount", left)
    if amount > left:
        message = f"Refund amount ({amount}) is greater than the unrefunded amount on the charge ({left})."
        raise Rejected(message, param="amount")
    return add_refund(ledger, charge, amount, reason=params.get("reason"), metadata=merged_metadata(params))


def _close_dispute(ledger: Ledger, id_: str, _: Params) -> BillingObject:
    dispute = find(ledger, "dispute", id_)
    if dispute["status"] in ("won", "lost"):
        raise Rejected("This dispute is already closed.")
    return ledger.put(dispute, status="lost")


PAYMENT_WRITES = (
    Operation(
        "refunds.create",
        "POST /v1/refunds",
        _refund,
        {
            "charge": text,
            "payment_intent": text,
            "amount": integer(1, MAX_AMOUNT),
            "reason": choice(*REFUND_REASONS),
            "metadata": metadata,
        },
        unsupported="currency customer instructions_email origin refund_application_fee reverse_transfer",
    ),
    Operation("disputes.close", "POST /v1/disputes/{id}/close", _close_dispute, {}),
)
