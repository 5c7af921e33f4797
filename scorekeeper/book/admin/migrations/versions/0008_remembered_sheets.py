"""What each import found on its sheets, and what a preview has chosen and done."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("upload", sa.Column("choices", sa.JSON))
    op.add_column("upload", sa.Column("outcome", sa.JSON))
    op.create_table(
        "sheet",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("import_id", sa.Integer, nullable=False),
        sa.Column("sheet_id", sa.String(36), nullable=False),
        sa.Column("file_name", sa.String, nullable=False),
        sa.Column("outline", sa.JSON, nullable=False),
        sa.Column("answers", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sheet"),
        sa.ForeignKeyConstraint(["import_id"], ["past_import.id"], name="fk_sheet_import_id"),
    )
    op.create_table(
        "sheet_copy",
        sa.Column("game_id", sa.String(36), nullable=False),
        sa.Column("import_id", sa.Integer, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "import_id", name="pk_sheet_copy"),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_sheet_copy_game_id"),
        sa.ForeignKeyConstraint(["import_id"], ["past_import.id"], name="fk_sheet_copy_import_id"),
    )
