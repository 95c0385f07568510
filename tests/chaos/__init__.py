"""Faults under load, and what must still hold afterwards. `make chaos` runs it."""
