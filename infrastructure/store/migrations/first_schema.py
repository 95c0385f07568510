"""The record, the vault, the read models and, on PostgreSQL, the queue and the rate counters.

This never changes. It does without Alembic, whose import would add a fifth of a second to every run on an empty home.
"""

from typing import Any

import sqlalchemy as sa

REVISION = "0001"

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
# A row whose `?` column is null is left out of the index.
_INDEXES = {
    "events_by_subject": "subject position",
    "events_by_project": "project position",
    "events_by_request": "?request_id position",
    "events_by_actor": "log_id actor position",
    "events_by_topic": "log_id topic position",
    "events_by_time": "log_id time position",
    "resources_by_project": "log_id kind project_id position",
    "resources_by_status": "kind ?status",
    "resources_by_parent": "?parent_id kind position",
    "resources_by_lookup": "?lookup kind position",
    "attempts_by_run": "run_id",
}
_REFUSED = (("events", "UPDATE"), ("events", "DELETE"), ("payloads", "UPDATE"))


def create(sql: sa.Connection) -> None:
    schema = sa.MetaData()
    for table, columns in _TABLES.items():
        sa.Table(table, schema, *map(_column, columns.split()))
    schema.create_all(sql, checkfirst=False)
    sql.exec_driver_sql("CREATE UNIQUE INDEX events_by_stream ON events (stream, version)")
    for index, columns in _INDEXES.items():
        sparse = "".join(f" WHERE {each[1:]} IS NOT NULL" for each in columns.split() if each[0] == "?")
        names = ", ".join(columns.replace("?", "").split())
        sql.exec_driver_sql(f"CREATE INDEX {index} ON {index.partition('_by_')[0]} ({names}){sparse}")
    if sql.dialect.name == "sqlite":
        _guard_sqlite(sql)
    else:
        _guard_postgresql(sql)
        _add_throwaway_tables(sql)


def _column(spec: str) -> sa.Column[Any]:
    name, kind = spec.lstrip("*?").split(":")
    return sa.Column(name, _TYPES[kind], primary_key=spec[0] == "*", nullable=spec[0] == "?", autoincrement=False)


def _guard_sqlite(sql: sa.Connection) -> None:
    for table, action in _REFUSED:
        sql.exec_driver_sql(
            f"CREATE TRIGGER {table}_refuse_{action.lower()} BEFORE {action} ON {table} "
            "BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END"
        )


def _guard_postgresql(sql: sa.Connection) -> None:
    sql.exec_driver_sql(
        "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE EXCEPTION 'The log is append-only.'; END $$"
    )
    for table, action in (*_REFUSED, ("events", "TRUNCATE"), ("payloads", "TRUNCATE")):
        sql.exec_driver_sql(
            f"CREATE TRIGGER {table}_refuse_{action.lower()} BEFORE {action} ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )


def _add_throwaway_tables(sql: sa.Connection) -> None:
    from procrastinate.schema import SchemaManager

    sql.exec_driver_sql(
        "CREATE UNLOGGED TABLE counters (name text PRIMARY KEY, hits bigint NOT NULL, ends_at bigint NOT NULL)"
    )
    sql.connection.cursor().execute(SchemaManager.get_schema())
