"""What a verifier reads from, and where it keeps its notes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from domain.log.merkle import Frontier
from domain.log.records import Record


@dataclass(frozen=True, slots=True)
class StoredEvent:
    """An event as it was found. None of it is trusted."""

    position: int
    leaf: bytes
    payload: bytes | None
    hashes: bytes
    """Its leaf hash, and in the store the roots of the subtrees that it completed."""
    columns: Mapping[str, object] = field(default_factory=dict)
    """Copies of the envelope's fields."""
    proof: Sequence[bytes] = ()
    supporting: bool = False


class Damage(NamedTuple):
    problem: str
    position: int | None = None


class Tables(Protocol):
    """What the store keeps beside a log's events."""

    def project(self, record: Record) -> None:
        """Into read models of the verifier's own."""

    def record_damage(self, tree: Frontier) -> Iterator[Damage]:
        """In the log's head, and payloads of no event."""

    def read_model_damage(self) -> Iterator[Damage]:
        """Each row that is missing, extra, or other than the projected events give."""


@dataclass(frozen=True)
class Source:
    """A log, and what it says of itself."""

    origin: str
    checkpoint: str
    count: int
    events: Iterable[StoredEvent | Damage]
    whole: bool = True
    verifier_key: str | None = None
    tables: Tables | None = None


class StreamLocation(NamedTuple):
    """Where a stream's events are kept until they are needed."""

    group: str
    name: str


class Scratch(Protocol):
    """Notes on one log, kept out of memory. Raises Unavailable when there is no room for them."""

    def advance(self, stream: str, version: int) -> int:
        """Notes a stream's version, and returns the one noted before, or 0."""

    def miss(self, position: int) -> None:
        """Notes that a payload is missing."""

    def excuse(self, ranges: Iterable[tuple[int, int]]) -> int:
        """Strikes these off the missing payloads, and says how many there were."""

    def missing(self) -> Iterator[int]: ...

    def assign(self, stream: str, shelf: StreamLocation) -> None: ...

    def keep(self, record: Record) -> bool:
        """On its stream's shelf. False if it has none."""

    def shelf(self, shelf: StreamLocation) -> list[Record]: ...

    def take(self, group: str) -> Iterator[list[Record]]:
        """Empties a group, a shelf at a time, in the order of their names."""

    def groups(self) -> Iterator[str]:
        """Those that are not empty."""
