"""The agents' line to the billing provider, through its official SDK."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any, TypeVar

import stripe

Record = dict[str, Any]
T = TypeVar("T")

RATE_LIMIT_WAITS = (0.05, 0.25, 1.0)

stripe.enable_telemetry = False


@contextmanager
def connect(sandbox: dict[str, str]) -> Iterator[stripe.StripeClient]:
    """A client for one request. It retries nothing by itself, and passes by any proxy in the environment."""
    with closing(stripe.RequestsClient(timeout=30, proxy={"http": "", "https": ""})) as http:
        yield stripe.StripeClient(
            sandbox["api_key"], base_addresses={"api": sandbox["url"]}, max_network_retries=0, http_client=http
        )


def patiently(call: Callable[[], T]) -> T:
    """Waits out a rate limit. A call that got 429 did nothing, so it is safe to send again."""
    for seconds in RATE_LIMIT_WAITS:
        try:
            return call()
        except stripe.RateLimitError:
            time.sleep(seconds)
    return call()


def every(listing: Callable[[], stripe.ListObject[Any]]) -> list[Record]:
    """All pages of a list, newest first."""
    return patiently(lambda: [record.to_dict() for record in listing().auto_paging_iter()])


def escalate(client: stripe.StripeClient, reason: str) -> None:
    patiently(lambda: client.raw_request("post", "/v1/escalations", reason=reason))
