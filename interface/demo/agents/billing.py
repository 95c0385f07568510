"""The sample agents' client for the billing provider's API."""

import time
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

import requests

Record = dict[str, Any]

RATE_LIMIT_WAITS = (0.05, 0.25, 1.0)


class BillingError(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(f"the billing provider answered with an error ({status})")
        self.status = status


class Billing:
    def __init__(self, sandbox: dict[str, str]) -> None:
        self.url, self.key = sandbox["url"], sandbox["api_key"]

    def call(self, method: str, path: str, **params: Any) -> Record:
        """Waits out a rate limit. A call that got 429 did nothing, so it is safe to send again."""
        for seconds in RATE_LIMIT_WAITS:
            try:
                return self.send(method, f"/v1/{path}", params)
            except BillingError as error:
                if error.status != 429:
                    raise
                time.sleep(seconds)
        return self.send(method, f"/v1/{path}", params)

    def list_all(self, path: str, **params: Any) -> list[Record]:
        """The records on all pages of a list, newest first."""
        page = self.call("GET", path, **params)
        records: list[Record] = page["data"]
        if page["has_more"]:
            records += self.list_all(path, **params | {"starting_after": records[-1]["id"]})
        return records

    def send(self, method: str, path: str, params: Record) -> Record:
        form = [field for name, value in params.items() for field in _form_fields(name, value)]
        with requests.Session() as session:
            session.trust_env = False  # A proxy could not reach the sandbox on this machine.
            session.headers["Authorization"] = f"Bearer {self.key}"
            if method == "POST":
                answer = session.post(self.url + path, form, headers={"Idempotency-Key": str(uuid4())}, timeout=30)
            else:
                answer = session.request(method, self.url + path, form, timeout=30)
        if not answer.ok:
            raise BillingError(answer.status_code)
        return dict(answer.json())


def _form_fields(name: str, value: Any) -> Iterator[tuple[str, str]]:
    """The provider takes nested values in the form `items[0][price]=…`."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _form_fields(f"{name}[{key}]", item)
    else:
        yield name, str(value).lower() if isinstance(value, bool) else str(value)
