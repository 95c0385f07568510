"""Drafting scenarios from a description of an agent."""
