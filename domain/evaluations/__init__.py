"""Scoring a run that has ended. No score ever changes a verdict."""
