"""Mailboxes in the transient database, which every process of a store shares."""

import time
from base64 import b64decode, b64encode
from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, text

from infrastructure.crypto.master_key import Cipher
from infrastructure.store.database import Database

_OPEN = text("""
    INSERT INTO mailboxes (name, run_id, ends_at) VALUES (:name, :run_id, :ends_at) ON CONFLICT (name) DO NOTHING
""")
_FIND = "SELECT 1 FROM mailboxes WHERE name = :name"
_SIZES = text("""
    SELECT name, (SELECT COALESCE(SUM(LENGTH(body)), 0) FROM mailbox_messages WHERE mailbox = mailboxes.name)
    FROM mailboxes WHERE name IN :names
""").bindparams(bindparam("names", expanding=True))
_NAMES_AT_ONCE = 1000
_POST = text("INSERT INTO mailbox_messages (mailbox, body) VALUES (:name, :body)")
_ANY = text("SELECT 1 FROM mailbox_messages WHERE mailbox = :name LIMIT 1")
_TAKE = text("""
    DELETE FROM mailbox_messages
    WHERE id IN (SELECT id FROM mailbox_messages WHERE mailbox = :name ORDER BY id LIMIT :limit)
    RETURNING id, body
""")
_CLOSE = text("DELETE FROM mailboxes WHERE name = :name")
_CLOSE_ALL = text("DELETE FROM mailboxes WHERE run_id = :run_id OR ends_at < :now")


class SqlMailboxes:
    """A foreign key deletes a mailbox's messages with it."""

    def __init__(self, database: Database, cipher: Cipher) -> None:
        self._database, self._cipher = database, cipher
        self._find = text(_FIND if database.is_sqlite else f"{_FIND} FOR KEY SHARE")

    def open(self, name: str, run_id: str, keep_s: float) -> None:
        with self._database.writing() as sql:
            sql.execute(_OPEN, {"name": name, "run_id": run_id, "ends_at": int(time.time() + keep_s)})

    def sizes(self, names: Collection[str]) -> dict[str, int]:
        listed = list(names)
        groups = (listed[start : start + _NAMES_AT_ONCE] for start in range(0, len(listed), _NAMES_AT_ONCE))
        with self._database.connect() as sql:
            return {name: int(size) for group in groups for name, size in sql.execute(_SIZES, {"names": group})}

    def post(self, name: str, messages: Sequence[bytes]) -> bool:
        rows = [{"name": name, "body": self._cipher.seal(b64encode(each).decode(), name)} for each in messages]
        with self._database.writing() as sql:
            is_open = sql.execute(self._find, {"name": name}).first() is not None
            if is_open and rows:
                sql.execute(_POST, rows)
        return is_open

    def take(self, name: str, limit: int = 1000) -> list[bytes]:
        with self._database.connect() as sql:  # An empty mailbox is polled often, and needs no write lock.
            if not sql.execute(_ANY, {"name": name}).all():
                return []
        with self._database.writing() as sql:
            rows = sql.execute(_TAKE, {"name": name, "limit": limit}).all()
        return [b64decode(self._cipher.open(body, name)) for _, body in sorted(rows)]

    def close(self, name: str) -> None:
        with self._database.writing() as sql:
            sql.execute(_CLOSE, {"name": name})

    def close_all(self, run_id: str) -> None:
        """It also deletes the mailboxes that workers left behind when they died."""
        with self._database.writing() as sql:
            sql.execute(_CLOSE_ALL, {"run_id": run_id, "now": int(time.time())})
