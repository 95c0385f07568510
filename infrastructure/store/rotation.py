"""Replacing the master key. Signing keys stay as they are, and so does every proof."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, bindparam, inspect, select, update

from domain.audit.notices import MasterKeyRotated, MasterKeyRotation
from domain.common.actors import Actor
from domain.common.aggregates import new_id
from domain.common.errors import Invalid, Misconfigured, NotFound
from domain.log.opening import INSTANCE
from infrastructure.crypto.master_key import Cipher, KeyFiles, new_master_key
from infrastructure.settings import Settings
from infrastructure.store.backup import require_sqlite_store
from infrastructure.store.database import Database
from infrastructure.store.opening import take_setup_lock
from infrastructure.store.store import SqlStore
from infrastructure.store.tables import logs, secrets
from infrastructure.store.vault import Vault, key_test

_BATCH = 200
_REPLACE = update(secrets).where(secrets.c.ref == bindparam("which"))


@dataclass(frozen=True)
class Rotation:
    secrets: int
    old_key_file: Path | None
    """None when the key is a setting, which the operator must now change."""


def require_store(settings: Settings) -> None:
    """Opening would create a new store, and rotating that would replace the `master.key` of the intended store."""
    if settings.database_url is None:
        require_sqlite_store(settings)
        return
    with closing(Database.of(settings)) as database, database.connect() as sql:
        if not inspect(sql).has_table(logs.name):
            raise NotFound("There is no store in that database. Check TESTIGO_DATABASE_URL.")


def rotate_master_key(settings: Settings, store: SqlStore, actor: Actor, new_key: str | None) -> Rotation:
    """One transaction that locks every log. The new key is on disk before the commit, and the old key is kept."""
    if settings.master_key and new_key is None:
        raise Invalid("--new-key-file", "It is needed when the key is in TESTIGO_MASTER_KEY.")
    new_key = new_master_key() if new_key is None else new_key
    new, files = Cipher(new_key), None if settings.master_key else KeyFiles(settings.home)
    retired = None
    with store.command(INSTANCE, actor) as tx:
        sql = tx.sql
        if (is_current := key_test(sql)) and is_current(new):
            raise Invalid("--new-key-file", "That is the master key already.")
        for log_id in sql.scalars(select(logs.c.id).where(logs.c.id != INSTANCE)).all():
            tx.join(log_id)
        count = _encrypt_again(sql, store.cipher, new)
        _move_signing_keys(sql, new)
        tx.add(MasterKeyRotation.begin(new_id(), MasterKeyRotated, secrets=count))
        if files:
            retired = files.propose(new_key)
    if files:
        with store.database.writing() as sql:
            take_setup_lock(sql)
            files.load(key_test(sql))
    store.database.drop_old_pages()
    return Rotation(count, retired)


def _encrypt_again(sql: Connection, old: Cipher, new: Cipher) -> int:
    count, last = 0, ""
    in_order = select(secrets.c.ref, secrets.c.value).order_by(secrets.c.ref).limit(_BATCH)
    while rows := sql.execute(in_order.where(secrets.c.ref > last)).all():
        if damaged := next((ref for ref, value in rows if not old.opens(value, ref)), None):
            raise Misconfigured(f"The secret {damaged} is damaged, so nothing was changed. Restore its row.")
        sql.execute(_REPLACE, [{"which": ref, "value": new.seal(old.open(value, ref), ref)} for ref, value in rows])
        count, last = count + len(rows), rows[-1].ref
    return count


def _move_signing_keys(sql: Connection, cipher: Cipher) -> None:
    """Processes cache signers by reference. A new reference makes each one decrypt the key again before writing."""
    for log_id, ref in sql.execute(select(logs.c.id, logs.c.signing_key_ref)).all():
        vault = Vault(sql, cipher, log_id)
        sql.execute(update(logs).where(logs.c.id == log_id).values(signing_key_ref=vault.keep(vault.reveal(ref))))
        vault.forget(ref)
