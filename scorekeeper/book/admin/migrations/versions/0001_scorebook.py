"""Players, games, seats, rounds, events, grants, saved rules and uploads."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_COUNTS = ("rank", "rounds_played", "best_round", "went_out", "outs_known", "hands_known")
_SUMS = ("total", "points", "comeback", "held")


def _game_id(table: str, *, nullable: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey("game.id", name=f"fk_{table}_game_id")
    return sa.Column("game_id", sa.String(36), key, nullable=nullable)


def upgrade() -> None:
    op.create_table(
        "player",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("name_key", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_player"),
        sa.UniqueConstraint("name_key", name="uq_player_name_key"),
    )
    op.create_table(
        "game",
        sa.Column("id", sa.String(36), nullable=False),
        sa.Column("played_on", sa.String(10), nullable=False),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("last_event", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("stamp", sa.String(16), nullable=False),
        sa.Column("binned", sa.Boolean, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("rounds_counted", sa.Integer, nullable=False),
        sa.Column("rules_name", sa.String, nullable=False),
        sa.Column("scoring", sa.String(16), nullable=False),
        sa.Column("search_text", sa.String, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_game"),
        sa.Index("ix_game_age", "binned", "played_on", "started_at", "id"),
        sa.Index("ix_game_progress", "binned", "finished", "played_on", "started_at", "id"),
        sa.Index("ix_game_rules_name", "rules_name"),
    )
    op.create_table(
        "seat",
        _game_id("seat"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("former_names", sa.JSON, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        *(sa.Column(figure, sa.Integer, nullable=False) for figure in _COUNTS),
        *(sa.Column(figure, sa.BigInteger, nullable=False) for figure in _SUMS),
        sa.PrimaryKeyConstraint("game_id", "number", name="pk_seat"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_seat_player_id"),
        sa.UniqueConstraint("player_id", "game_id", name="uq_seat_player_id_game_id"),
    )
    op.create_table(
        "round",
        _game_id("round"),
        sa.Column("id", sa.String(36), nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("voided", sa.Boolean, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "id", name="pk_round"),
    )
    op.create_table(
        "event",
        _game_id("event"),
        sa.Column("op", sa.String(64), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("type", sa.String, nullable=False),
        sa.Column("payload", sa.JSON, nullable=False),
        sa.Column("changed", sa.Boolean, nullable=False),
        sa.Column("by", sa.String, nullable=False),
        sa.Column("reason", sa.String, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "op", name="pk_event"),
        sa.UniqueConstraint("game_id", "number", name="uq_event_game_id_number"),
    )
    op.create_table(
        "access_grant",
        sa.Column("token", sa.String(32), nullable=False),
        sa.Column("scope", sa.String, nullable=False),
        _game_id("access_grant", nullable=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("revoked_at", sa.DateTime),
        sa.PrimaryKeyConstraint("token", name="pk_access_grant"),
    )
    op.create_table(
        "saved_rules",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("name_key", sa.String, nullable=False),
        sa.Column("rules", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_saved_rules"),
        sa.UniqueConstraint("name_key", name="uq_saved_rules_name_key"),
    )
    op.create_table(
        "upload",
        sa.Column("id", sa.String(36), nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_upload"),
    )
