"""When each change was made. Every game is marked to be scored again, by the corrected rules."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("event", sa.Column("made_at", sa.DateTime))
    op.add_column(
        "game", sa.Column("is_stale", sa.Boolean, nullable=False, server_default=sa.true())
    )
