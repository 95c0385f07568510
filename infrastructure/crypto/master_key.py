"""The master key, which encrypts the vault and is never in the database."""

import os
import secrets
from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from domain.common.errors import Misconfigured
from infrastructure.files.private_files import drafting, rename
from infrastructure.settings import Settings

_MIN_CHARS = 32


class WrongMasterKey(Misconfigured):
    def __init__(self) -> None:
        super().__init__(
            "The master key is not the one that this store's secrets were encrypted with. "
            "Check TESTIGO_MASTER_KEY, or master.key in TESTIGO_HOME."
        )


class Cipher:
    """AES-256-GCM. A value is bound to its reference, so that it cannot be moved to another row."""

    def __init__(self, master_key: str) -> None:
        if len(master_key) < _MIN_CHARS:
            raise Misconfigured(f"The master key needs {_MIN_CHARS} characters or more. Try `openssl rand -base64 32`.")
        self._aes = AESGCM(sha256(b"testigo vault\n" + master_key.encode()).digest())

    def seal(self, secret: str, ref: str) -> str:
        iv = os.urandom(12)
        sealed = self._aes.encrypt(iv, secret.encode(), ref.encode())
        return ":".join(["enc", *(b64encode(part).decode() for part in (iv, sealed[-16:], sealed[:-16]))])

    def open(self, value: str, ref: str) -> str:
        iv, tag, ciphertext = (b64decode(part) for part in value.split(":")[1:])
        try:
            return self._aes.decrypt(iv, ciphertext + tag, ref.encode()).decode()
        except InvalidTag:
            raise WrongMasterKey from None

    def opens(self, value: str, ref: str) -> bool:
        try:
            self.open(value, ref)
        except (WrongMasterKey, ValueError):
            return False
        return True


KeyTest = Callable[[Cipher], bool]
"""A function that says whether a key is the one that the store's secrets are encrypted with."""


def new_master_key() -> str:
    return secrets.token_urlsafe(32)


def load_cipher(settings: Settings, is_current: KeyTest | None) -> Cipher:
    """`is_current` is None while the store is new."""
    cipher = Cipher(settings.master_key) if settings.master_key else KeyFiles(settings.home).load(is_current)
    if is_current and not is_current(cipher):
        raise WrongMasterKey
    return cipher


class KeyFiles:
    """The file `master.key`, and `master.key.next`, which holds the new key during a rotation."""

    def __init__(self, home: Path) -> None:
        self._current, self._next = home / "master.key", home / "master.key.next"

    def load(self, is_current: KeyTest | None) -> Cipher:
        """This also finishes a rotation that has committed, so the caller must hold the setup lock."""
        if is_current and self._next.exists() and is_current(_read(self._next)):
            if self._current.exists():
                rename(self._current, self._retired())
            rename(self._next, self._current)
        if not self._current.exists():
            if is_current:
                raise Misconfigured(
                    "The store has secrets, but there is no master key. "
                    f"Set TESTIGO_MASTER_KEY, or restore {self._current}."
                )
            _write(self._current, new_master_key())
        return _read(self._current)

    def propose(self, key: str) -> Path:
        """Writes the new key, and returns the file that the current key will be moved to."""
        _write(self._next, key)
        return self._retired()

    def _retired(self) -> Path:
        until = datetime.fromtimestamp(self._next.stat().st_mtime, UTC)
        return self._current.with_name(f"master.key.until-{until:%Y%m%dT%H%M%S.%f}Z")


def _read(file: Path) -> Cipher:
    return Cipher(file.read_text().strip())


def _write(file: Path, key: str) -> None:
    with drafting(file) as draft:
        draft.write_text(key + "\n")
