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

_TRUSTED_PACKAGES = ("domain", "application", "infrastructure", "interface", "uvicorn", "procrastinate", "psycopg")
"""Only these packages' messages are logged. Other libraries put headers, arguments and documents into theirs."""
_MAX_CAUSES = 5

logger = logging.getLogger(__name__)


def log_as_json() -> None:
    """Logs to stderr as JSON, including whatever Python itself would have printed there."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, trace: logger.critical("The process failed.", exc_info=error)
    threading.excepthook = lambda raised: logger.error("A thread failed.", exc_info=raised.exc_value)
    sys.unraisablehook = lambda raised: logger.warning("A clean-up failed.", exc_info=raised.exc_value)


def set_level(level: str) -> None:
    """Levels below warning apply only to these two packages, whose messages are meant for an operator."""
    for name in ("interface.monitoring", "interface.cli"):
        logging.getLogger(name).setLevel(level.upper())
    logging.getLogger().setLevel("ERROR" if level == "error" else "WARNING")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        trusted = record.name.partition(".")[0] in _TRUSTED_PACKAGES
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _encodable(record.getMessage()) if trusted else f"See {record.filename}:{record.lineno}.",
            **about.get({}),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["exception"] = _describe(record.exc_info[1], _MAX_CAUSES)
        return msgspec.json.encode(line).decode()


def _describe(error: BaseException, depth: int) -> dict[str, Any]:
    """An exception's text often quotes the value that caused it, so only texts that are known not to are kept."""
    frames = traceback.walk_tb(error.__traceback__)
    fields: dict[str, Any] = {
        "type": f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins."),
        "stack": [f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}" for frame, line in frames],
    }
    if isinstance(error, Misconfigured | Unavailable):
        fields["message"] = _encodable(error.detail)
    elif isinstance(error, OSError) and error.strerror:
        fields["message"] = _encodable(str(error.strerror))
    elif code := getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorname", None):
        fields["message"] = code
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    causes = error.exceptions[:_MAX_CAUSES] if isinstance(error, BaseExceptionGroup) else [cause] if cause else []
    if causes and depth:
        fields["causes"] = [_describe(each, depth - 1) for each in causes]
    return fields


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
