"""Series and their links, and each seat's team and balance."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("game", sa.Column("series_id", sa.String(16), nullable=False, server_default=""))
    op.add_column("game", sa.Column("series", sa.String, nullable=False, server_default=""))
    op.create_index("ix_game_series_id", "game", ["series_id"])
    op.add_column("seat", sa.Column("balance", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("seat", sa.Column("team", sa.Integer))
    op.add_column("access_grant", sa.Column("series_id", sa.String(16)))
    op.execute(sa.text("UPDATE game SET is_stale = :stale").bindparams(stale=True))
