"""Which game a rematch follows, who leads a game, and the events that went with an import."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("game", sa.Column("follows", sa.String, nullable=False, server_default=""))
    op.create_index("ix_game_follows", "game", ["follows"])
    op.add_column("seat", sa.Column("leads", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute(sa.text("UPDATE game SET is_stale = :stale").bindparams(stale=True))
    op.create_table(
        "withdrawn_op",
        sa.Column("game_id", sa.String(36), nullable=False),
        sa.Column("op", sa.String(64), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "op", name="pk_withdrawn_op"),
    )
