"""Runs of a CI file, and their gates."""
