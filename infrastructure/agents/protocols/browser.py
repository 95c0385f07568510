"""The `messageConfig` of a browser connection, and which of a page's bubbles are the reply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.fields import Fields
from domain.agents.connections.requests import MAX_TIMEOUT_MS
from domain.agents.connections.settings import SHARED_MESSAGE_KEYS
from domain.agents.connections.templates import Text, compile_text
from domain.agents.connections.urls import Endpoint, read_url

MAX_LOGIN_STEPS = 50

_SELECTOR_KEYS = ("inputSelector", "replySelector", "sendSelector", "typingSelector", "frameSelector")
_KEYS = (*_SELECTOR_KEYS, "loginSteps", "replyInPlace", "timeoutMs", "quietMs", "maxPages", *SHARED_MESSAGE_KEYS)


@dataclass(frozen=True)
class Element:
    field_name: str
    selector: str
    frame: str | None

    def __str__(self) -> str:
        return f"{self.field_name} '{self.selector}'" + (f" in the frame '{self.frame}'" if self.frame else "")


@dataclass(frozen=True, repr=False)
class Goto:
    endpoint: Endpoint
    url: Text


@dataclass(frozen=True, repr=False)
class Fill:
    element: Element
    value: Text


@dataclass(frozen=True)
class Click:
    element: Element


@dataclass(frozen=True)
class Press:
    element: Element
    key: str


@dataclass(frozen=True)
class WaitFor:
    element: Element


@dataclass(frozen=True)
class Pause:
    field_name: str
    ms: int


Step = Goto | Fill | Click | Press | WaitFor | Pause


@dataclass(frozen=True)
class BrowserMessages:
    endpoint: Endpoint
    opening: tuple[Step, ...]
    """The login steps, which always begin with a Goto."""
    input: Element
    reply: Element
    send: Element | None
    typing: Element | None
    reply_in_place: bool
    timeout_ms: int
    quiet_ms: int
    max_pages: int

    @property
    def endpoints(self) -> list[Endpoint]:
        return [step.endpoint for step in self.opening if isinstance(step, Goto)]


def read_browser_messages(config: ConnectionConfig, endpoint: Endpoint) -> BrowserMessages:
    fields = Fields("messageConfig", config.message_config).only(_KEYS)
    steps = _read_steps(fields, endpoint)
    if not steps or not isinstance(steps[0], Goto):
        steps.insert(0, _going_to(endpoint, config.base_url))
    timeout_ms, quiet_ms = (
        fields.whole("timeoutMs", 60_000, 1, MAX_TIMEOUT_MS),
        fields.whole("quietMs", 1000, 1, 60_000),
    )
    messages = BrowserMessages(
        endpoint,
        tuple(steps),
        _element(fields, "inputSelector"),
        _element(fields, "replySelector"),
        _element(fields, "sendSelector") if "sendSelector" in fields.values else None,
        _element(fields, "typingSelector") if "typingSelector" in fields.values else None,
        fields.flag("replyInPlace", False),
        timeout_ms,
        quiet_ms,
        fields.whole("maxPages", 1, 1, 20),
    )
    if quiet_ms >= timeout_ms:
        raise fields.invalid("timeoutMs", f"must be more than quietMs, which is {quiet_ms:,}.")
    return messages


def _element(fields: Fields, key: str = "selector") -> Element:
    frame = fields.text("frameSelector") if "frameSelector" in fields.values else None
    return Element(f"{fields.name}.{key}".removeprefix("messageConfig."), fields.text(key), frame)


def _going_to(endpoint: Endpoint, url: str) -> Goto:
    """Unlike a request, a page needs its fragment: many applications route by it."""
    fragment = urlsplit(url.strip()).fragment
    route = compile_text(fragment and f"#{fragment}", lambda value: quote(value, safe=""))
    return Goto(endpoint, lambda variables: endpoint.origin + endpoint.target(variables) + route(variables))


def _goto(fields: Fields, base: Endpoint) -> Step:
    url = fields.only(("action", "url")).text("url")
    endpoint = read_url(f"{fields.name}.url", url, base)
    if endpoint.login not in (None, base.login):
        raise fields.invalid("url", "cannot hold a user and password. Put them in authConfig.")
    return _going_to(endpoint, url)


def _acted_on(fields: Fields, *more: str) -> Element:
    return _element(fields.only(("action", "selector", "frameSelector", *more)))


def _wait(fields: Fields, _: Endpoint) -> Step:
    if "ms" not in fields.values:
        return WaitFor(_acted_on(fields, "ms"))
    if "selector" in fields.values:
        raise fields.invalid("ms", "cannot be used with selector. Make them two steps.")
    return Pause(f"{fields.name}.ms", fields.only(("action", "ms")).whole("ms", 0, 1, 60_000))


_ACTIONS: dict[str, Callable[[Fields, Endpoint], Step]] = {
    "goto": _goto,
    "fill": lambda fields, _: Fill(_acted_on(fields, "value"), compile_text(fields.text("value"))),
    "click": lambda fields, _: Click(_acted_on(fields)),
    "press": lambda fields, _: Press(_acted_on(fields, "key"), fields.text("key")),
    "wait": _wait,
}


def _read_steps(fields: Fields, base: Endpoint) -> list[Step]:
    written = fields.values.get("loginSteps", [])
    if not isinstance(written, list) or len(written) > MAX_LOGIN_STEPS:
        raise fields.invalid("loginSteps", f"must be a list of at most {MAX_LOGIN_STEPS} steps.")
    steps = (Fields(f"{fields.name}.loginSteps[{index}]", step) for index, step in enumerate(written))
    return [_ACTIONS[step.choice("action", _ACTIONS)](step, base) for step in steps]


@dataclass(frozen=True)
class Bubble:
    id: str
    """The same for as long as the page keeps the element."""
    text: str


def new_texts(before: Sequence[Bubble], now: Sequence[Bubble], in_place: bool) -> list[str]:
    """What has been added below the earlier bubbles, though the page may have redrawn, edited or dropped those."""
    if in_place:
        return [bubble.text for bubble in now if bubble not in before]
    places = {bubble.id: place for place, bubble in enumerate(before)}
    last_kept = max((place for place, bubble in enumerate(now) if bubble.id in places), default=-1)
    gone = [bubble.text for bubble in before[places[now[last_kept].id] + 1 if last_kept >= 0 else 0 :]]
    below = [bubble.text for bubble in now[last_kept + 1 :]]
    redrawn = next((count for count in range(len(gone), 0, -1) if gone[-count:] == below[:count]), len(gone))
    return below[redrawn:]
