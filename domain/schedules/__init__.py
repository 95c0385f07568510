"""Runs that start at set times."""
