"""A case file's bytes and text."""

import re
from pathlib import Path, PurePath

from domain.common.errors import Invalid

MAX_BYTES = 100_000_000
DELIMITED, WORKBOOKS, RECORDS = (".csv", ".tsv", ".txt"), (".xlsx", ".xlsm"), (".jsonl", ".ndjson")
FORMATS = (*DELIMITED, *WORKBOOKS, ".json", *RECORDS, ".yaml", ".yml")

_GARBLED = r"[a-z][ŠŒŽŸÀ-ÖØ-Þ]|[A-Za-z][‚„¡ˆ‰˜ƒ¤]|[A-Za-z][†‡‹›¢£”][a-z]|[cs]i—n\b|[Aaeiou]–[ao]"
"""What the accents of Mac and DOS files become in Windows-1252, such as "cafŽ", "a¤o" and "acci—n".

Libraries that choose between these encodings misread some short Windows files, so the others are refused instead.
"""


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
    return decode(read_bytes(path), path.name)


def suffix_of(path: PurePath) -> str:
    if path.suffix.lower() not in FORMATS:
        raise Invalid(path.name, f"The name of a case file ends in one of {', '.join(FORMATS)}.")
    return path.suffix.lower()


def text_of(data: bytes, name: str) -> str:
    """The text of a file that is to hold cases."""
    if not (text := decode(data, name)).strip():
        raise Invalid(name, "The file is empty.")
    refuse_code_fence(text, name)
    return text


def require_folder(folder: Path | None) -> Path:
    """An upload has no folder, which keeps it from naming a file on the server."""
    if folder is None:
        raise Invalid("", "An uploaded file cannot name other files. Put what they hold in the file itself.")
    return folder


def refuse_code_fence(text: str, name: str) -> None:
    if text.lstrip().startswith("```"):
        raise Invalid(name, "The file has a Markdown code fence (```) around it. Remove those lines.")


def decode(data: bytes, name: str) -> str:
    """Every line ends in a line feed, so that a case is the same whichever system saved it."""
    problem = "This is not text in UTF-8, UTF-16 or Windows-1252. Save the file as UTF-8."
    try:
        text = data.decode()
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes  # It is slow to import, and UTF-8 does not need it.

        match = from_bytes(data, cp_isolation=["utf_16", "utf_32", "cp1252"]).best()
        text = str(match or "\0")
        if match and match.encoding == "cp1252" and (garbled := re.search(_GARBLED, text)):
            raise Invalid(f"{name}, line {len(data[: garbled.end()].splitlines())}", problem) from None
    if "\0" in text:
        raise Invalid(name, problem)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
