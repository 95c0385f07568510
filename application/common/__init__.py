"""What every use case shares: its services, the permission check, idempotency and rate limits."""
