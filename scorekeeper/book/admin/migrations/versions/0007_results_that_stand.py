"""Series of their own, when players left, and places. Every game is marked to be scored again."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_game = sa.table(
    "game",
    *map(sa.column, ("id", "series_id", "series", "played_on")),
    sa.column("started_at", sa.DateTime),
    sa.column("binned", sa.Boolean),
    sa.column("is_stale", sa.Boolean),
)
_event = sa.table(
    "event", *map(sa.column, ("game_id", "number", "type", "at")), sa.column("payload", sa.JSON)
)
_grant = sa.table("access_grant", sa.column("series_id"), sa.column("revoked_at", sa.DateTime))


def upgrade() -> None:
    op.add_column(
        "game", sa.Column("disputed", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column(
        "seat", sa.Column("side_total", sa.BigInteger, nullable=False, server_default="0")
    )
    op.drop_index("ix_game_series_id", "game")
    op.create_index(
        "ix_game_series_age", "game", ["series_id", "binned", "played_on", "started_at", "id"]
    )
    _make_series()
    _record_departures_in_files()
    op.execute(_game.update().values(is_stale=True))
    if op.get_bind().dialect.name == "postgresql":
        # An earlier release left this sequence behind its table after a restore.
        op.execute(
            "SELECT setval(pg_get_serial_sequence('past_import', 'id'), max(id)) FROM past_import"
        )


def _make_series() -> None:
    """Each series keeps the id that its address and links have, and its first game's spelling."""
    table = op.create_table(
        "series",
        sa.Column("id", sa.String(16), nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("former_names", sa.JSON, nullable=False),
        sa.Column("renamed_at", sa.DateTime),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("played_on", sa.String(10), nullable=False),
        sa.Column("started_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_series"),
    )
    oldest_first = _game.select().order_by(_game.c.played_on, _game.c.started_at, _game.c.id)
    series: dict[str, dict[str, Any]] = {}
    for game in op.get_bind().execute(oldest_first.where(_game.c.series_id != "")):
        blank = {"former_names": [], "games": 0, "played_on": "", "started_at": None}
        row = series.setdefault(game.series_id, {"id": game.series_id, "name": game.series} | blank)
        if not game.binned:
            row.update(games=row["games"] + 1, played_on=game.played_on, started_at=game.started_at)
    op.bulk_insert(table, list(series.values()))
    living = sa.select(table.c.id).where(table.c.games > 0)
    orphans = _grant.update().where(
        _grant.c.revoked_at.is_(None),
        _grant.c.series_id.is_not(None),
        _grant.c.series_id.not_in(living),
    )
    op.execute(orphans.values(revoked_at=datetime.now(UTC).replace(tzinfo=None)))


def _record_departures_in_files() -> None:
    """A game file's `away` was stored after all its rounds, but meant after the player's last.

    The events that came from the file are those that bear the time of the game's start.
    """
    connection, start = op.get_bind(), _event.alias("start")
    from_files = (
        sa.select(_event.c.game_id, _event.c.type, _event.c.payload)
        .join(start, (start.c.game_id == _event.c.game_id) & (start.c.at == _event.c.at))
        .where(start.c.number == 1)
        .order_by(_event.c.number)
    )
    for game_id, _, change in connection.execute(
        from_files.where(_event.c.type == "set_presence")
    ).all():
        if change["presence"] != "left":
            continue
        first, *later = connection.execute(from_files.where(_event.c.game_id == game_id))
        rounds = [event.payload["entered"] for event in later if event.type == "record"]
        seat, state = change["seat"], first.payload["state"]
        played = (
            number
            for number, entered in enumerate(rounds, 1)
            if str(seat) in (*entered["entries"], entered.get("out"))
        )
        departures = state.setdefault("departures", [[] for _ in state["seats"]])
        departures[seat] = [{"position": max(played, default=0), "is_after_end": False}]
        state["seats"][seat][0] = "left"
        is_start = (_event.c.game_id == game_id) & (_event.c.number == 1)
        connection.execute(_event.update().where(is_start).values(payload=first.payload))
