"""Password hashes: Argon2id, with the library's parameters."""

import threading

_CONCURRENT_HASHES = threading.Semaphore(4)
"""Each hash takes 64 MiB."""


class Argon2Passwords:
    def hash(self, password: str) -> str:
        from argon2 import PasswordHasher

        with _CONCURRENT_HASHES:
            return PasswordHasher().hash(password)

    def matches(self, password: str, hashed: str | None) -> bool:
        from argon2 import PasswordHasher, exceptions

        if hashed is None:
            self.hash(password)
            return False
        try:
            with _CONCURRENT_HASHES:
                return PasswordHasher().verify(hashed, password)
        except exceptions.VerifyMismatchError:
            return False
