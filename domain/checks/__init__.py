"""Checks on an agent's reply. Those on a state probe's answers are in `domain.checks.state`."""

from domain.checks.registry import check_types
from domain.checks.replies import check_reply, parse_checks

CHECK_TYPES = check_types("reply")

__all__ = ["CHECK_TYPES", "check_reply", "parse_checks"]
