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
