"""Files that must outlast a power cut, and that only their owner may read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp


@contextmanager
def drafting(file: Path) -> Iterator[Path]:
    """Gives an empty file to fill. It becomes `file` once it is whole and on disk, or not at all."""
    descriptor, name = mkstemp(prefix=f"{file.name}.", suffix=".part", dir=file.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        _sync(draft)
        rename(draft, file)
    finally:
        draft.unlink(missing_ok=True)


def rename(old: Path, new: Path) -> None:
    old.replace(new)
    if os.name == "posix":  # Windows cannot open a folder.
        _sync(new.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
