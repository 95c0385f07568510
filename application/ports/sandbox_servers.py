"""The servers that answer agents' sandbox calls, as a worker sees them."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Protocol


@dataclass(frozen=True)
class CallInFlight:
    """A call that has reached a server, and may not be in the log yet."""

    id: str
    key_digest: str
    waited_s: float


@dataclass(frozen=True)
class RollCallResult:
    """The servers' answer to a roll call."""

    periods: frozenset[str]
    """Names each server's current period of unbroken service.

    Two roll calls give the same set only if no server started, stopped or stalled between them.
    """
    calls: tuple[CallInFlight, ...]
    some_are_gone: bool = False
    """A server has stopped answering, and was not waited for."""


class SandboxServers(Protocol):
    async def roll_call(self) -> RollCallResult | None:
        """Asks every server that an agent's call could reach. Gives None if no server is there to answer."""

    async def is_reachable(self) -> bool:
        """Whether a server answers at the URL that agents are given, when it is called from here."""


def key_digest(sandbox_key: str) -> str:
    """Identifies a sandbox's key without revealing it."""
    return sha256(sandbox_key.encode()).hexdigest()[:32]
