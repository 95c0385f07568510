"""A case file's bytes and text."""

from pathlib import Path

from domain.common.errors import Invalid

MAX_BYTES = 100_000_000


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Invalid(str(path), f"The file cannot be read: {getattr(error, 'strerror', error)}.") from None
    if len(data) > MAX_BYTES:
        raise Invalid(path.name, f"The file is larger than {MAX_BYTES:,} bytes.")
    return data


def read_text(path: Path) -> str:
    """Every line ends in a line feed, so that a case is the same whichever system saved it."""
    data = read_bytes(path)
    try:
        text = data.decode()
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes  # Slow to import.

        text = str(from_bytes(data, cp_isolation=["utf_16", "utf_32", "cp1252"]).best() or "\0")
    if "\0" in text:
        raise Invalid(path.name, "This is not text in UTF-8, UTF-16 or Windows-1252. Save the file as UTF-8.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
