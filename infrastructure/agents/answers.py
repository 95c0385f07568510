"""Reading an HTTP answer, within the size limit."""

import time
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any

from aiohttp import ClientResponse

from domain.agents.conversation import Delivery
from domain.common.json_values import read_json, well_formed
from infrastructure.agents.failures import Failure

MAX_REPLY_BYTES = 1024 * 1024

_TEMPORARY_STATUSES = {408, 429, 500, 502, 503, 504, 529}


def too_large(who: str) -> Failure:
    return Failure(Delivery.MALFORMED, f"{who} sent more than the limit of 1 MB")


async def read_text(response: ClientResponse, who: str) -> str:
    """The limit is on the bytes after decompression, and reading stops at it."""
    body = bytearray()
    while chunk := await response.content.readany():
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise too_large(who)
    try:
        return well_formed(body.decode(response.charset or "utf-8", "replace")).removeprefix("\ufeff")
    except (LookupError, ValueError):
        raise Failure(Delivery.MALFORMED, f"{who} answered in an unknown charset", response.charset or "") from None


def parse(text: str, who: str, advice: str = "") -> Any:
    try:
        return read_json(text)
    except ValueError as error:
        raise Failure(Delivery.MALFORMED, f"{who} sent an answer that cannot be read ({error}{advice})", text) from None


async def refusal(response: ClientResponse, who: str) -> Failure:
    """The failure for a status outside 2xx."""
    try:
        body = await read_text(response, who)
    except Failure:
        body = ""
    wait = _retry_after(response.headers.get("Retry-After", "")) if response.status in _TEMPORARY_STATUSES else None
    return Failure(Delivery.ERROR, f"{who} answered HTTP {response.status}", body, wait)


def _retry_after(header: str) -> float:
    try:
        if header.isdecimal():
            return float(header)
        moment = parsedate_to_datetime(header)
        return max(0.0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0.0
