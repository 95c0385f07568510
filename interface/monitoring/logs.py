"""Log lines as JSON. They hold ids and our own words, and nothing that a user or an agent wrote."""

import logging
import sys
import threading
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import msgspec

from domain.common.errors import Misconfigured, Unavailable

about: ContextVar[dict[str, str]] = ContextVar("about")
"""The request or job under way. Its fields go into every line that is logged meanwhile."""

_QUOTED = ("domain", "application", "infrastructure", "interface", "uvicorn", "procrastinate", "psycopg")
"""Other libraries put headers, arguments and documents into their messages."""
_MOST_CAUSES = 5

logger = logging.getLogger(__name__)


def log_as_json() -> None:
    """To stderr, together with whatever Python itself would have printed there."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, trace: logger.critical("The process failed.", exc_info=error)
    threading.excepthook = lambda raised: logger.error("A thread failed.", exc_info=raised.exc_value)
    sys.unraisablehook = lambda raised: logger.warning("A clean-up failed.", exc_info=raised.exc_value)


def set_level(level: str) -> None:
    """Below warnings, only these have anything to say to an operator."""
    for name in ("interface.monitoring", "interface.cli"):
        logging.getLogger(name).setLevel(level.upper())
    logging.getLogger().setLevel("ERROR" if level == "error" else "WARNING")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        quoted = record.name.partition(".")[0] in _QUOTED
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _encodable(record.getMessage()) if quoted else f"See {record.filename}:{record.lineno}.",
            **about.get({}),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["exception"] = _described(record.exc_info[1], _MOST_CAUSES)
        return msgspec.json.encode(line).decode()


def _described(error: BaseException, depth: int) -> dict[str, Any]:
    """An exception's text often quotes the value that caused it, so only texts that are known not to are kept."""
    frames = traceback.walk_tb(error.__traceback__)
    told: dict[str, Any] = {
        "type": f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins."),
        "stack": [f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}" for frame, line in frames],
    }
    if isinstance(error, Misconfigured | Unavailable):
        told["message"] = _encodable(error.detail)
    elif isinstance(error, OSError) and error.strerror:
        told["message"] = _encodable(str(error.strerror))
    elif code := getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorname", None):
        told["message"] = code
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    causes = error.exceptions[:_MOST_CAUSES] if isinstance(error, BaseExceptionGroup) else [cause] if cause else []
    if causes and depth:
        told["causes"] = [_described(each, depth - 1) for each in causes]
    return told


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
