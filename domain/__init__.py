"""Aggregates, events, checks and verdicts. No I/O."""
