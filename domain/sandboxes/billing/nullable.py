"""The fields that the provider shows as null when they have no value, by the path of the object that has them."""

NULLABLE = {
    "charge": (
        "application application_fee application_fee_amount authorization_code balance_transaction "
        "calculated_statement_descriptor failure_balance_transaction level3 on_behalf_of presentment_details "
        "radar_options receipt_number receipt_url review shipping source source_transfer statement_descriptor "
        "statement_descriptor_suffix transfer transfer_data transfer_group"
    ),
    "charge.billing_details": "tax_id",
    "charge.fraud_details": "stripe_report user_report",
    "charge.outcome": "advice_code network_advice_code network_decline_code reason risk_score rule seller_message",
    "charge.payment_method_details.card": (
        "amount_authorized authorization_code capture_before checks country description electronic_commerce_indicator "
        "extended_authorization iin incremental_authorization installments issuer mandate moto multicapture network "
        "network_token network_transaction_id overcapture regulated_status setup_credential_usage "
        "stored_credential_usage three_d_secure transaction_link_id wallet"
    ),
    "coupon": "max_redemptions redeem_by",
    "customer": "business_name customer_account individual_name test_clock",
    "customer.invoice_settings": "custom_fields footer rendering_options",
    "customer_balance_transaction": "checkout_session credit_note customer_account",
    "discount": "checkout_session customer_account end invoice invoice_item promotion_code subscription_item",
    "dispute": "intended_submission_method network_reason_code payment_method_details",
    "dispute.evidence": (
        "access_activity_log appeal billing_address cancellation_policy cancellation_policy_disclosure "
        "cancellation_rebuttal customer_communication customer_email_address customer_name customer_purchase_ip "
        "customer_signature duplicate_charge_documentation duplicate_charge_explanation duplicate_charge_id "
        "product_description receipt refund_policy refund_policy_disclosure refund_refusal_explanation service_date "
        "service_documentation shipping_address shipping_carrier shipping_date shipping_documentation "
        "shipping_tracking_number uncategorized_file uncategorized_text"
    ),
    "dispute.evidence.enhanced_evidence": "mastercard_compliance visa_compelling_evidence_3 visa_compliance",
    "dispute.evidence_details": "appeal_method",
    "dispute.evidence_details.enhanced_eligibility": (
        "mastercard_compliance visa_compelling_evidence_3 visa_compliance"
    ),
    "invoice": (
        "account_country account_name account_tax_ids amount_paid_off_stripe application automatically_finalizes_at "
        "custom_fields customer_account customer_address customer_phone customer_shipping default_payment_method "
        "default_source footer from_invoice hosted_invoice_url invoice_pdf last_finalization_error latest_revision "
        "next_payment_attempt on_behalf_of receipt_number rendering shipping_cost shipping_details "
        "statement_descriptor status_details test_clock threshold_reason webhooks_delivered_at"
    ),
    "invoice.automatic_tax": "disabled_reason liability provider status",
    "invoice.issuer": "account",
    "invoice.parent": "quote_details",
    "invoice.parent.subscription_details": "metadata subscription_proration_date",
    "invoice.payment_settings": "default_mandate payment_method_options payment_method_types",
    "invoice.status_transitions": "marked_uncollectible_at voided_at",
    "invoice_payment.payment": "charge payment_record",
    "invoice_payment.status_transitions": "canceled_at",
    "invoiceitem": "customer_account frozen_fields invoicing_rules net_amount proration_details test_clock",
    "line_item.parent": "invoice_item_details",
    "line_item.parent.subscription_item_details": "proration_details",
    "payment_intent": (
        "allowed_payment_method_types amount_details application application_fee_amount automatic_payment_methods "
        "cancellation_reason client_secret customer_account excluded_payment_method_types hooks last_payment_error "
        "managed_payments next_action on_behalf_of payment_details payment_method_configuration_details "
        "payment_method_options payment_record presentment_details processing review setup_future_usage shipping "
        "source statement_descriptor statement_descriptor_suffix transfer_data transfer_group"
    ),
    "payment_method": "customer_account",
    "payment_method.billing_details": "tax_id",
    "payment_method.card": (
        "checks country description display_brand generated_from iin issuer networks regulated_status "
        "three_d_secure_usage wallet"
    ),
    "plan": "meter tiers_mode transform_usage trial_period_days",
    "price": "custom_unit_amount tiers_mode transform_quantity",
    "price.recurring": "meter trial_period_days",
    "product": "package_dimensions shippable statement_descriptor tax_code tax_details unit_label url",
    "refund": (
        "application balance_transaction customer_account description destination_details failure_balance_transaction "
        "failure_reason instructions_email next_action pending_reason presentment_details receipt_number "
        "source_transfer_reversal transfer_reversal"
    ),
    "subscription": (
        "application application_fee_percent billing_cycle_anchor_config billing_thresholds collection_details "
        "customer_account days_until_due default_source managed_payments next_pending_invoice_item_invoice "
        "on_behalf_of payment_settings pending_invoice_item_interval pending_setup_intent presentment_details "
        "status_details test_clock transfer_data trial_settings"
    ),
    "subscription.automatic_tax": "disabled_reason liability",
    "subscription.billing_mode": "flexible updated_at",
    "subscription.cancellation_details": "feedback_option",
    "subscription.invoice_settings": "account_tax_ids custom_fields description footer",
    "subscription.invoice_settings.issuer": "account",
    "subscription_item": "billed_until billing_thresholds current_trial",
}
