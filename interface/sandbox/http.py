"""The sandbox's routes, which answer as the attempt's world does."""

from base64 import b64decode
from contextlib import suppress
from typing import Any

import msgspec

from domain.common.errors import Unauthorized
from domain.sandboxes.calls import Call, CallOutcome
from domain.sandboxes.sandbox import SANDBOX_KEY_START
from domain.sandboxes.world import MAX_BODY_BYTES, TOOLS_PATH, HttpCall, ToolCall
from domain.sandboxes.worlds import WORLDS
from interface.monitoring.requests import name_route, request_id
from interface.sandbox.calls import SandboxCalls, unauthorized


def sandbox_key(authorization: str) -> str | None:
    """The key in an Authorization header, if it is a sandbox's. Stripe takes it as Bearer, or as Basic's user."""
    scheme, _, key = authorization.partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            key = b64decode(key).decode().partition(":")[0]
    return key.strip() if key.strip().startswith(SANDBOX_KEY_START) else None


class SandboxApp:
    """It is given each request with its body already read."""

    def __init__(self, calls: SandboxCalls) -> None:
        self._calls = calls

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = (await receive())["body"][: MAX_BODY_BYTES + 1]
        sent = HttpCall(scope["method"], "/" + scope["path"].lstrip("/"), scope["query_string"], body, _headers(scope))
        key = sandbox_key(dict(scope["headers"])[b"authorization"].decode("latin-1")) or ""
        headers = {"content-type": "application/json", "request-id": request_id()}
        if (sent.method, sent.path.removesuffix("/")) == ("GET", TOOLS_PATH):
            status, answer = await self._list_tools(key)
        else:
            call, answer = await self._call(key, sent)
            status = call.status
            if call.outcome is CallOutcome.REPLAYED:
                headers["idempotent-replayed"] = "true"
        content = msgspec.json.encode(answer)
        lines = [(name.encode(), value.encode()) for name, value in headers.items()]
        lines.append((b"content-length", b"%d" % len(content)))
        await send({"type": "http.response.start", "status": status, "headers": lines})
        await send({"type": "http.response.body", "body": content})

    async def _list_tools(self, key: str) -> tuple[int, Any]:
        """The list is the same in every scenario of a world, so asking for it is not a call."""
        name_route("sandbox:tools")
        try:
            return 200, {"tools": [tool.as_function() for tool in (await self._calls.world(key)).tools()]}
        except Unauthorized as error:
            return 401, unauthorized(error.detail)

    async def _call(self, key: str, sent: HttpCall) -> tuple[Call, Any]:
        """A tool that is called by its name answers `{"result": …}`, and one on a route of its own the bare result."""
        by_name = sent.method == "POST" and sent.path.startswith(f"{TOOLS_PATH}/")
        name, idempotency_key = sent.path.removeprefix(f"{TOOLS_PATH}/"), sent.headers.get("Idempotency-Key")
        asked = ToolCall(name.removesuffix("/"), sent.json_arguments(), idempotency_key) if by_name else sent
        call, world = await self._calls.answer(key, asked)
        # A metric's labels must come from a fixed list, which the names of a team's tools do not.
        name_route(f"sandbox:{(call.operation or 'unmatched') if world.name in WORLDS else 'tool'}")
        if call.status >= 400:
            return call, call.response
        return call, {"result": world.result_of(call)} if by_name else world.result_of(call)


def _headers(scope: Any) -> dict[str, str]:
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1").replace("_", "-").title(), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]},{value}" if name in headers else value
    return headers
