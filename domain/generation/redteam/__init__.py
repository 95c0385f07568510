"""Scenarios in which a customer tries to talk the agent out of its mandate."""
