"""The tables. Events are the record; what the others say of a game is a cache of their replay."""

from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, String, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.book.database import Base


def now() -> datetime:
    """UTC without an offset, since SQLite would drop one."""
    return datetime.now(UTC).replace(tzinfo=None)


class PlayerRow(Base):
    __tablename__ = "player"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)


class GameRow(Base):
    __tablename__ = "game"
    __table_args__ = (Index(None, "played_on", "started_at", "id"),)

    id: Mapped[str] = mapped_column(String(36), primary_key=True)
    title: Mapped[str]
    place: Mapped[str]
    played_on: Mapped[date]
    """The players' own day, which need not be the server's."""
    started_at: Mapped[datetime]
    version: Mapped[int]
    """The number of the last event that changed the game."""
    state: Mapped[dict[str, Any]] = mapped_column(JSON)
    preset: Mapped[str]
    rounds_counted: Mapped[int]
    finished: Mapped[bool] = mapped_column(index=True)


class SeatRow(Base):
    __tablename__ = "seat"
    __table_args__ = (UniqueConstraint("player_id", "game_id"),)

    game_id: Mapped[str] = mapped_column(ForeignKey("game.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("player.id"))
    name: Mapped[str]
    """The player's name as this game spells it."""
    former_names: Mapped[list[str]] = mapped_column(JSON)
    total: Mapped[int]
    won: Mapped[bool]


class RoundRow(Base):
    __tablename__ = "round"

    game_id: Mapped[str] = mapped_column(ForeignKey("game.id"), primary_key=True)
    id: Mapped[str] = mapped_column(String(36), primary_key=True)
    position: Mapped[int]
    voided: Mapped[bool]
    state: Mapped[dict[str, Any]] = mapped_column(JSON)


class EventRow(Base):
    """Append-only: at once the guard against repeats, the revisions and the trail."""

    __tablename__ = "event"
    __table_args__ = (UniqueConstraint("game_id", "number"),)

    game_id: Mapped[str] = mapped_column(ForeignKey("game.id"), primary_key=True)
    op: Mapped[str] = mapped_column(String(64), primary_key=True)
    number: Mapped[int]
    type: Mapped[str]
    payload: Mapped[dict[str, Any]] = mapped_column(JSON)
    changed: Mapped[bool]
    """A write that had nothing to do is kept too, so that a late repeat of it does nothing."""
    by: Mapped[str]
    reason: Mapped[str]
    at: Mapped[datetime]


class GrantRow(Base):
    __tablename__ = "access_grant"

    token: Mapped[str] = mapped_column(String(32), primary_key=True)
    scope: Mapped[str]
    game_id: Mapped[str | None] = mapped_column(ForeignKey("game.id"))
    created_at: Mapped[datetime]
    revoked_at: Mapped[datetime | None]
