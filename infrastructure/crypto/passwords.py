"""Password hashes: Argon2id, with the library's parameters."""

import threading

_AT_ONCE = threading.Semaphore(4)
"""Each hash takes 64 MiB."""


class Argon2Passwords:
    def hash(self, password: str) -> str:
        from argon2 import PasswordHasher

        with _AT_ONCE:
            return PasswordHasher().hash(password)

    def matches(self, password: str, hashed: str | None) -> bool:
        from argon2 import PasswordHasher, exceptions

        if hashed is None:
            self.hash(password)
            return False
        try:
            with _AT_ONCE:
                return PasswordHasher().verify(hashed, password)
        except exceptions.VerifyMismatchError:
            return False
