"""What the clients and the agent saw during a trial, and what the log holds after it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Exchange:
    client: str
    """Each has an API key of its own."""
    sent: float
    ended: float
    status: int | None = None
    """None if no answer came."""
    request_id: str | None = None
    made: str | None = None
    """The id of what a command was told that it had made."""
    window: int | None = None
    """The end of the rate limit's window."""
    retry_after: str | None = None


@dataclass(frozen=True)
class Outage:
    start: float
    end: float
    unclean: bool


@dataclass
class Record:
    rate_limit: int
    quota: int
    rationed_project: str = ""
    exchanges: list[Exchange] = field(default_factory=list)
    outages: list[Outage] = field(default_factory=list)
    hidden_errors: list[str] = field(default_factory=list)
    """The attempt of each sandbox call that failed without the agent saying so."""
    sandbox_calls: list[str] = field(default_factory=list)
    """The request ids of those that the agent saw succeed."""
    deserved: dict[str, str] = field(default_factory=dict)
    """By attempt, the verdict that the agent was out to earn."""
    events: list[dict] = field(default_factory=list)
    """The envelopes of every log."""
    verify_exit: int | None = None
    verify_output: str = ""

    def of(self, *topics):
        return [event for event in self.events if event["topic"] in topics]
