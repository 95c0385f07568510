"""Random bytes for ids and salts, from the operating system."""

import os
from collections import deque

_SIZE = 16
_drawn: deque[bytes] = deque()

if hasattr(os, "register_at_fork"):  # Windows cannot fork.
    os.register_at_fork(after_in_child=_drawn.clear)


def random_bytes() -> bytes:
    """Returns 16 bytes. They are drawn in blocks, because each system call hands the GIL to another thread."""
    while True:
        try:
            return _drawn.popleft()
        except IndexError:
            block = os.urandom(_SIZE * 256)
            _drawn.extend([block[start : start + _SIZE] for start in range(0, len(block), _SIZE)])
