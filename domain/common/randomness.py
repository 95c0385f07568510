"""Random bytes for ids and salts, from the operating system."""

import os
from collections import deque

_SIZE = 16
_drawn: deque[bytes] = deque()


def random_bytes() -> bytes:
    """16 of them. They are drawn ahead, since each system call hands the GIL to another thread.

    So a process that uses this must not fork and carry on. Testigo never does.
    """
    while True:
        try:
            return _drawn.popleft()
        except IndexError:
            block = os.urandom(_SIZE * 256)
            _drawn.extend([block[start : start + _SIZE] for start in range(0, len(block), _SIZE)])
