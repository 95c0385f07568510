"""Judging recorded conversations by a policy, without calling an agent."""
