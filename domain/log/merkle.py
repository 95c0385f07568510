"""The Merkle tree of RFC 6962. A log adds one leaf at a time, and keeps only the tree's right edge."""

from collections.abc import Sequence
from hashlib import sha256

HASH_SIZE = 32


def leaf_hash(data: bytes) -> bytes:
    return sha256(b"\x00" + data).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


def root_of(subtrees: Sequence[bytes]) -> bytes:
    """The root of the tree made of these adjacent perfect subtrees, given largest first."""
    if not subtrees:
        return sha256().digest()
    root = subtrees[-1]
    for left in reversed(subtrees[:-1]):
        root = node_hash(left, root)
    return root


def split_hashes(joined: bytes) -> list[bytes]:
    return [joined[start : start + HASH_SIZE] for start in range(0, len(joined), HASH_SIZE)]


class Frontier:
    """The roots of the perfect subtrees that make up a tree: one for each set bit of its size."""

    def __init__(self, size: int = 0, subtrees: Sequence[bytes] = ()) -> None:
        self.size = size
        self.subtrees = list(subtrees)

    def append(self, leaf: bytes) -> list[bytes]:
        """Returns the roots of the subtrees that this leaf completes, from its own hash up."""
        completed = [leaf_hash(leaf)]
        self.size += 1
        while self.size % (1 << len(completed)) == 0:
            completed.append(node_hash(self.subtrees.pop(), completed[-1]))
        self.subtrees.append(completed[-1])
        return completed

    @property
    def root(self) -> bytes:
        return root_of(self.subtrees)
