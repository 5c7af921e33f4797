"""The slips that players hand in for the coming round."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "slip",
        sa.Column("game_id", sa.String(36), sa.ForeignKey("game.id"), primary_key=True),
        sa.Column("op", sa.String(64), primary_key=True),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("after", sa.String(36)),
        sa.Column("part", sa.JSON, nullable=False),
        sa.Column("is_replaced", sa.Boolean, nullable=False),
        sa.Column("round_id", sa.String(36)),
    )
