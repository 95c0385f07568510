"""Runs, their attempts, and what follows from their results."""
