"""Clients that talk to the agents under test."""
