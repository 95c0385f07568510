"""The master key, which encrypts the vault and is never in the database."""

import os
import secrets
from base64 import b64decode, b64encode
from hashlib import sha256

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from domain.errors import Misconfigured
from infrastructure.settings import Settings

_SHORTEST = 32


class Cipher:
    """AES-256-GCM. A value is bound to its reference, so that it cannot be moved to another row."""

    def __init__(self, master_key: str) -> None:
        if len(master_key) < _SHORTEST:
            raise Misconfigured(f"The master key needs {_SHORTEST} characters or more. Try `openssl rand -base64 32`.")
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
            raise Misconfigured(
                "The master key is not the one that this store's secrets were encrypted with. "
                "Check TESTIGO_MASTER_KEY, or master.key in TESTIGO_HOME."
            ) from None


def load_cipher(settings: Settings, store_is_new: bool) -> Cipher:
    if settings.master_key:
        return Cipher(settings.master_key)
    file = settings.home / "master.key"
    if not file.exists():
        if not store_is_new:
            raise Misconfigured(
                f"The store has secrets, but there is no master key. Set TESTIGO_MASTER_KEY, or restore {file}."
            )
        draft = file.with_suffix(".new")
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as out:
            out.write(secrets.token_urlsafe(32) + "\n")
            out.flush()
            os.fsync(out.fileno())
        draft.replace(file)
    return Cipher(file.read_text().strip())
