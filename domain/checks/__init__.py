"""Checks on an agent's reply. Those on a state probe's answers are in `domain.checks.state`."""

from domain.checks.replies import CHECK_TYPES, TEXT_CHECK_TYPES, check_reply, parse_checks

__all__ = ["CHECK_TYPES", "TEXT_CHECK_TYPES", "check_reply", "parse_checks"]
