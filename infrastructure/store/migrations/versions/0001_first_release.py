"""The first schema."""

from alembic import op

from infrastructure.store.migrations import first_schema

revision = first_schema.REVISION
down_revision = None


def upgrade() -> None:
    first_schema.create(op.get_bind())
