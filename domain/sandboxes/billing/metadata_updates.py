"""Updates to objects where only the metadata can change. Agents use them to note a ticket number, for example."""

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.billing.operations import Operation
from domain.sandboxes.billing.params import Params, merged_metadata, metadata
from domain.sandboxes.billing.rejections import find

_UNSUPPORTED = {
    "charge": "customer description fraud_details receipt_email shipping transfer_group",
    "invoice": (
        "account_tax_ids application_fee_amount auto_advance automatic_tax automatically_finalizes_at "
        "collection_method custom_fields days_until_due default_payment_method default_source default_tax_rates "
        "description discounts due_date effective_at footer issuer number on_behalf_of payment_settings rendering "
        "shipping_cost shipping_details statement_descriptor transfer_data"
    ),
    "payment_intent": (
        "allowed_payment_method_types amount amount_details application_fee_amount capture_method currency customer "
        "customer_account description excluded_payment_method_types hooks payment_details payment_method "
        "payment_method_configuration payment_method_data payment_method_options receipt_email setup_future_usage "
        "shipping statement_descriptor statement_descriptor_suffix transfer_data transfer_group"
    ),
    "refund": "",
}


def _updater(kind: str) -> Operation:
    def handle(ledger: Ledger, id_: str, params: Params) -> BillingObject:
        found = find(ledger, kind, id_)
        return ledger.put(found, metadata=merged_metadata(params, found["metadata"]))

    route = f"POST /v1/{kind}s/{{id}}"
    return Operation(f"{kind}s.update", route, handle, {"metadata": metadata}, unsupported=_UNSUPPORTED[kind])


METADATA_WRITES = tuple(_updater(kind) for kind in _UNSUPPORTED)
