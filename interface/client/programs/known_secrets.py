"""The secrets that a user's processes have been given, and so may repeat."""

from collections.abc import Mapping

from application.ports.client_agents import ClientTurn
from domain.agents.connections.scrubbing import LONG, Scrubber, looks_like_a_token
from infrastructure.files.environment import is_secret_variable


class KnownSecrets:
    def __init__(self, environment: Mapping[str, str]) -> None:
        values = {value for name, value in environment.items() if is_secret_variable(name) and len(value) >= LONG}
        self._scrubber = Scrubber(values)
        self._tokens = {value: Scrubber([value]) for value in values if looks_like_a_token(value)}
        self._sandbox_keys: set[str] = set()

    def learn_from(self, turn: ClientTurn) -> None:
        if sandbox := turn.body.get("sandbox"):
            self._sandbox_keys.add(sandbox["api_key"])

    def scrub(self, text: str) -> str:
        return self._scrubber.including(key for key in self._sandbox_keys.copy() if key in text).text(text)

    def tokens_in(self, answer: str) -> frozenset[str]:
        """Only these are told to the runner, so that a server never hears of a secret that it would not have seen."""
        return frozenset(token for token, scrubber in self._tokens.items() if scrubber.spans(answer))
