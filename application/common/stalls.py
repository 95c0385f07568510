"""Noticing when an event loop stood still, as it does in a process that is frozen or starved."""

import asyncio
import time
from collections.abc import Callable

_TICK_S = 0.05


class StallDetector:
    def __init__(self) -> None:
        self._earlier_tick = self._latest_tick = time.monotonic()
        self._total_s = 0.0

    async def watch(self, on_stall: Callable[[float], None] = lambda seconds: None) -> None:
        """Reports the length of each stall, in seconds, until it is canceled."""
        self._earlier_tick = self._latest_tick = time.monotonic()
        while True:
            await asyncio.sleep(_TICK_S)
            self._earlier_tick, self._latest_tick = self._latest_tick, time.monotonic()
            if seconds := _stall(self._earlier_tick, self._latest_tick):
                self._total_s += seconds
                on_stall(seconds)

    def total_s(self) -> float:
        """How long the loop has stood still so far, including a stall that has only just ended."""
        return self._total_s + _stall(self._latest_tick, time.monotonic())

    def last_attentive(self) -> float:
        """The monotonic time since which something that is only seen now may have been waiting."""
        now = time.monotonic()
        if _stall(self._latest_tick, now):
            return self._latest_tick
        return self._earlier_tick if _stall(self._earlier_tick, self._latest_tick) else now


def _stall(tick: float, next_tick: float) -> float:
    return next_tick - tick if next_tick - tick > 2 * _TICK_S else 0.0
