"""How many requests a caller may make in a window of time, counted across every process."""

import time
from dataclasses import dataclass

from application.common.services import Services
from domain.common.errors import RateLimited


@dataclass(frozen=True)
class Allowance:
    limit: int
    used: int
    resets_at: int

    @property
    def remaining(self) -> int:
        return max(0, self.limit - self.used)

    def require(self, what: str) -> None:
        self.refuse_if_exceeded(f"The limit of {self.limit} {what} a minute is spent.")

    def refuse_if_exceeded(self, problem: str) -> None:
        if self.used > self.limit:
            wait = max(1, self.resets_at - int(time.time()))
            raise RateLimited(f"{problem} Try again in {wait} s.", wait)


def count(services: Services, name: str, limit: int, window_s: int = 60) -> Allowance:
    return Allowance(limit, *services.counters.hit(name, window_s))
