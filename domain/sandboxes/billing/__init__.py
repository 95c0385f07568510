"""The billing provider that a sandbox simulates: a subset of Stripe's API, as pure functions."""
