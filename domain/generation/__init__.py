"""Generating scenarios: the Architect drafts them from a policy, and the red team from a seed."""
