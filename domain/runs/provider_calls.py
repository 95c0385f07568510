"""How many calls to the AI provider a run is expected to make. This shape is stored: fields are only ever added."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ProviderCalls:
    """Each is the most, if no call or attempt has to be made again."""

    evaluators: int = 0
    checks: int = 0
    customers: int = 0
    notes: int = 0
    """For the judge's notes on scenario attempts."""

    @property
    def total(self) -> int:
        return self.evaluators + self.checks + self.customers + self.notes
