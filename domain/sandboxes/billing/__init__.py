"""The billing provider that a sandbox plays: a subset of Stripe's API, as pure functions."""
