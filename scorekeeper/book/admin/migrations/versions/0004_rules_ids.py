"""Saved house rules never take the id of deleted ones, which an open editor may still hold."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":  # PostgreSQL never reuses an id.
        with op.batch_alter_table(
            "saved_rules", recreate="always", table_kwargs={"sqlite_autoincrement": True}
        ):
            pass
