"""The record, the vault, the read models and, on PostgreSQL, the queue and the rate counters."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_NAME = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
_TYPES: dict[str, Any] = {
    "name": _NAME,
    "text": sa.Text,
    "int": sa.Integer,
    "bigint": sa.BigInteger,
    "bool": sa.Boolean,
    "bytes": sa.LargeBinary,
}
# A column is `name:type`. `*` puts it in the primary key, and `?` lets it be null.
_TABLES = {
    "logs": "*id:name opened_at:name signing_key_ref:name size:bigint frontier:bytes checkpoint:text last_time:name",
    "events": "*log_id:name *position:bigint envelope:bytes hashes:bytes stream:name version:int topic:name "
    "time:name subject:name actor:name ?project:name ?request_id:name",
    "payloads": "*log_id:name *position:bigint body:bytes",
    "secrets": "*ref:name log_id:name value:text",
    "tokens": "*hash:name kind:name log_id:name owner_id:name",
    "resources": "*id:name log_id:name kind:name position:bigint version:int created_at:name updated_at:name "
    "state:bytes active:bool facets:text text:text ?project_id:name ?status:name ?parent_id:name ?lookup:text",
    "case_labels": "*id:name *version:int log_id:name label:bytes",
    "attempts": "*id:name log_id:name run_id:name case_id:name attempt_no:int started_at:name ?result:bytes",
    "usage": "*log_id:name *month:name *meter:name amount:bigint",
    "idempotency_keys": "*log_id:name *key:name target:name id:name",
}
_INDEXES = {
    "events_by_subject": "subject position",
    "events_by_project": "project position",
    "events_by_request": "request_id position",
    "events_by_actor": "log_id actor position",
    "events_by_topic": "log_id topic position",
    "events_by_time": "log_id time position",
    "resources_by_project": "log_id kind project_id position",
    "resources_by_status": "kind status",
    "resources_by_parent": "parent_id kind position",
    "resources_by_lookup": "lookup kind position",
    "attempts_by_run": "run_id",
}
_REFUSED = (("events", "UPDATE"), ("events", "DELETE"), ("payloads", "UPDATE"))


def upgrade() -> None:
    for table, columns in _TABLES.items():
        op.create_table(table, *map(_column, columns.split()))
    op.create_index("events_by_stream", "events", ["stream", "version"], unique=True)
    for index, columns in _INDEXES.items():
        op.create_index(index, index.partition("_by_")[0], columns.split())
    if op.get_bind().dialect.name == "sqlite":
        _guard_sqlite()
    else:
        _guard_postgresql()
        _add_throwaway_tables()


def _column(spec: str) -> sa.Column[Any]:
    name, kind = spec.lstrip("*?").split(":")
    return sa.Column(name, _TYPES[kind], primary_key=spec[0] == "*", nullable=spec[0] == "?", autoincrement=False)


def _guard_sqlite() -> None:
    for table, action in _REFUSED:
        op.execute(
            f"CREATE TRIGGER {table}_refuse_{action.lower()} BEFORE {action} ON {table} "
            "BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END"
        )


def _guard_postgresql() -> None:
    op.execute(
        "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE EXCEPTION 'The log is append-only.'; END $$"
    )
    for table, action in (*_REFUSED, ("events", "TRUNCATE"), ("payloads", "TRUNCATE")):
        op.execute(
            f"CREATE TRIGGER {table}_refuse_{action.lower()} BEFORE {action} ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )


def _add_throwaway_tables() -> None:
    from procrastinate.schema import SchemaManager

    op.execute("CREATE UNLOGGED TABLE counters (name text PRIMARY KEY, hits bigint NOT NULL, ends_at bigint NOT NULL)")
    op.get_bind().connection.cursor().execute(SchemaManager.get_schema())
