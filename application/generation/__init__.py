"""Generating scenarios with the Architect and the red team."""
