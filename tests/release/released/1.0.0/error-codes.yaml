[ai_provider_error, duplicate_membership, empty_plan, evaluation_in_progress, forbidden, idempotency_conflict, insufficient_scope,
  internal_error, invalid_state, method_not_allowed, no_evaluators, not_found, payload_too_large, plan_limit_reached, quota_exceeded,
  rate_limit_exceeded, unauthorized, unavailable, unsupported_media_type, validation_failed]
