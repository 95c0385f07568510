"""Which names say that their value is a secret."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRET_WORD = re.compile(
    r".*(token|secrets?|passwords?|passwd|passphrase|passcode|credentials?|(api|access|secret|private|auth|app)keys?)"
    r"|pass|pwd|pin|otp|auth|authorization|bearer|jwt|cookies?|signature|sig|hmac|dsn|creds"
)
_SECRET_ENDING = re.compile(r"(.* )?keys?|((.* )?(api|access|auth|refresh) )?tokens|(.* )?connection string")
_ABOUT_A_SECRET = {"count", "limit", "budget", "length", "type", "method", "mode", "url", "uri", "endpoint"}
_HARMLESS_HEADER = re.compile(
    r"accept(-.*)?|content-(type|language)|user-agent|cache-control|connection|origin|x-requested-with|.*-version"
)


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    """`apiKey`, `client_secret` and `X-Auth-Token` are; `max_tokens`, `token_type` and `author` are not."""
    words = [word.lower() for word in _WORD.findall(name)]
    if not words or words[0] in ("max", "min") or words[-1] in _ABOUT_A_SECRET:
        return False
    return any(map(_SECRET_WORD.fullmatch, words)) or bool(_SECRET_ENDING.fullmatch(" ".join(words)))


def is_secret_parameter(name: str) -> bool:
    """In a URL, `code` and `session` are credentials too."""
    return is_secret_name(name) or name.lower() in ("code", "session", "sid", "ticket")


def is_harmless_header(name: str) -> bool:
    return bool(_HARMLESS_HEADER.fullmatch(name.lower()))
