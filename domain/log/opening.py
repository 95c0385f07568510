"""The first event of every log, which records the key that verifies the log's signatures."""

from domain.common.aggregates import Aggregate
from domain.common.events import Creation

INSTANCE = "instance"
"""The id of the log for what belongs to no organisation. Every other log has its organisation's id."""


def origin_of(log_id: str) -> str:
    return f"testigo/{log_id}"


class LogOpened(Creation):
    TOPIC = "log.opened"
    origin: str
    verifier_key: str


class Log(Aggregate):
    TOPIC = "log"
    origin: str
    verifier_key: str
