"""Scenarios: their format, how one is set up, and how an agent's effects are checked."""
