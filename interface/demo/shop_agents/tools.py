"""The sample agents' client for a world's tools."""

import time
from typing import Any

import requests

RETRY_WAITS = (0.05, 0.25, 1.0)


class ToolError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Tools:
    def __init__(self, sandbox: dict[str, Any]) -> None:
        self.url, self.key = sandbox["url"], sandbox["api_key"]

    def call(self, tool: str, **arguments: Any) -> Any:
        for seconds in RETRY_WAITS:
            try:
                return self.send(tool, arguments)
            except ToolError as error:
                if not self.may_retry(error):
                    raise
                time.sleep(seconds)
        return self.send(tool, arguments)

    def may_retry(self, error: ToolError) -> bool:
        """A call that got 429 did nothing, so it is safe to send again. One that got 500 may have done its work."""
        return error.status == 429

    def send(self, tool: str, arguments: dict[str, Any]) -> Any:
        with requests.Session() as session:
            session.trust_env = False  # A proxy could not reach the sandbox on this machine.
            session.headers["Authorization"] = f"Bearer {self.key}"
            answer = session.post(f"{self.url}/tools/{tool}", json=arguments, timeout=30)
        if not answer.ok:
            raise ToolError(answer.status_code, answer.json()["error"]["message"])
        return answer.json()["result"]
