"""Testigo's cases as pytest tests. It needs only pytest, and drives the `testigo` command.

`harness.py` is a link to the file with which the command calls a Python agent, so both call a function alike.
"""

from pytest_testigo.errors import CommandError, Inconclusive, TestigoError
from pytest_testigo.fixture import Testigo
from pytest_testigo.harness import ToolRefused
from pytest_testigo.results import Attempt, Call, Check, Result, Turn

__all__ = [
    "Attempt",
    "Call",
    "Check",
    "CommandError",
    "Inconclusive",
    "Result",
    "Testigo",
    "TestigoError",
    "ToolRefused",
    "Turn",
]
