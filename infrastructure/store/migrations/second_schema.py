"""What revision 0002 adds to the first schema. Once it is released, it never changes."""

import sqlalchemy as sa

REVISION = "0002"


def create(sql: sa.Connection) -> None:
    if sql.dialect.name != "sqlite":
        # Unlike the counters it is logged, so that a crash of PostgreSQL does not forget a server.
        sql.exec_driver_sql(
            "CREATE TABLE sandbox_servers (id text PRIMARY KEY, address text NOT NULL, url text NOT NULL, "
            "gone boolean NOT NULL, asked bigint NOT NULL, answered bigint NOT NULL, report text)"
        )
        sql.exec_driver_sql(
            "CREATE UNLOGGED TABLE mailboxes (name text PRIMARY KEY, run_id text NOT NULL, ends_at bigint NOT NULL)"
        )
        sql.exec_driver_sql(
            "CREATE UNLOGGED TABLE mailbox_messages (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, "
            "mailbox text NOT NULL REFERENCES mailboxes ON DELETE CASCADE, body text NOT NULL)"
        )
        sql.exec_driver_sql("CREATE INDEX messages_by_mailbox ON mailbox_messages (mailbox, id)")
