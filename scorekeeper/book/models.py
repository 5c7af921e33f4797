"""The tables. Events are the record; what the others say of a game is a cache of their replay."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, String, UniqueConstraint, false, true
from sqlalchemy.orm import Mapped, mapped_column, relationship

from scorekeeper.book.database import db


def now() -> datetime:
    """The present time in UTC, without an offset, since SQLite would drop one."""
    return datetime.now(UTC).replace(tzinfo=None)


class PlayerRow(db.Model):
    __tablename__ = "player"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)


class SeriesRow(db.Model):
    """A series. Its name is only a label: games and links refer to its id."""

    __tablename__ = "series"

    id: Mapped[str] = mapped_column(String(16), primary_key=True)
    name: Mapped[str]
    former_names: Mapped[list[str]] = mapped_column(JSON, default=list)
    renamed_at: Mapped[datetime | None]
    games: Mapped[int] = mapped_column(default=0)
    """How many of its games are outside the bin. With none, the series has ended."""
    played_on: Mapped[str] = mapped_column(String(10), default="")
    started_at: Mapped[datetime | None]
    """Both of these are its latest game's."""


class GameRow(db.Model):
    __tablename__ = "game"
    __table_args__ = (
        Index("ix_game_age", "binned", "played_on", "started_at", "id"),
        Index("ix_game_progress", "binned", "finished", "played_on", "started_at", "id"),
        Index("ix_game_series_age", "series_id", "binned", "played_on", "started_at", "id"),
    )

    id: Mapped[str] = mapped_column(String(36), primary_key=True)
    played_on: Mapped[str] = mapped_column(String(10))
    """YYYY-MM-DD, or empty rather than null, so that games with no date sort as the oldest."""
    started_at: Mapped[datetime]
    last_event: Mapped[int]
    version: Mapped[int]
    """The number of the last event that changed the game."""
    stamp: Mapped[str] = mapped_column(String(16))
    """A random tag, new with each version or slip, since a restored backup can repeat a version."""
    binned: Mapped[bool]
    finished: Mapped[bool]
    rounds_counted: Mapped[int]
    rules_name: Mapped[str] = mapped_column(index=True)
    scoring: Mapped[str] = mapped_column(String(16))
    """A hash of the rules of scoring. It is equal for games whose points can be compared."""
    series_id: Mapped[str] = mapped_column(String(16), server_default="")
    """The series that the game's name for one meant when it was given. It is empty for none."""
    series: Mapped[str] = mapped_column(server_default="")
    """The series' name as this game spells it."""
    disputed: Mapped[bool] = mapped_column(server_default=false())
    follows: Mapped[str] = mapped_column(server_default="", index=True)
    search_text: Mapped[str]
    state: Mapped[dict[str, Any]] = mapped_column(JSON)
    is_stale: Mapped[bool] = mapped_column(server_default=true())
    """True if an earlier release scored the game, by rules that may since have been corrected."""

    seats: Mapped[list["SeatRow"]] = relationship(
        back_populates="game", order_by="SeatRow.number", cascade="all, delete-orphan"
    )
    rounds: Mapped[list["RoundRow"]] = relationship(order_by="RoundRow.position")
    its_series: Mapped[SeriesRow | None] = relationship(
        primaryjoin="foreign(GameRow.series_id) == SeriesRow.id", viewonly=True, lazy="joined"
    )

    @property
    def series_name(self) -> str:
        """A game keeps its own spelling of its series' name until the series is renamed."""
        series = self.its_series
        return series.name if series and series.renamed_at else self.series


class SeatRow(db.Model):
    __tablename__ = "seat"
    __table_args__ = (UniqueConstraint("player_id", "game_id"),)

    game_id: Mapped[str] = mapped_column(ForeignKey("game.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("player.id"))
    name: Mapped[str]
    """The player's name as this game spells it."""
    former_names: Mapped[list[str]] = mapped_column(JSON)
    total: Mapped[int] = mapped_column(BigInteger)
    won: Mapped[bool]
    leads: Mapped[bool] = mapped_column(server_default=false())
    team: Mapped[int | None]
    balance: Mapped[int] = mapped_column(BigInteger, server_default="0")
    side_total: Mapped[int] = mapped_column(BigInteger, server_default="0")
    """The total of the player's team, or their own if they play alone."""
    rank: Mapped[int]
    """The player's place in a finished game, or 0 if they have none."""
    # The remaining columns are the fields of a `Showing`, from which players' records are made.
    rounds_played: Mapped[int]
    points: Mapped[int] = mapped_column(BigInteger)
    best_round: Mapped[int]
    comeback: Mapped[int] = mapped_column(BigInteger)
    went_out: Mapped[int]
    outs_known: Mapped[int]
    held: Mapped[int] = mapped_column(BigInteger)
    hands_known: Mapped[int]

    game: Mapped[GameRow] = relationship(back_populates="seats")
    player: Mapped[PlayerRow] = relationship()


class RoundRow(db.Model):
    __tablename__ = "round"

    game_id: Mapped[str] = mapped_column(ForeignKey("game.id"), primary_key=True)
    id: Mapped[str] = mapped_column(String(36), primary_key=True)
    position: Mapped[int]
    voided: Mapped[bool]
    state: Mapped[dict[str, Any]] = mapped_column(JSON)


class EventRow(db.Model):
    """One write to a game, never altered. Repeats, revisions and the trail are found in these."""

    __tablename__ = "event"
    __table_args__ = (UniqueConstraint("game_id", "number"),)

    game_id: Mapped[str] = mapped_column(ForeignKey("game.id"), primary_key=True)
    op: Mapped[str] = mapped_column(String(64), primary_key=True)
    number: Mapped[int]
    type: Mapped[str]
    payload: Mapped[dict[str, Any]] = mapped_column(JSON)
    changed: Mapped[bool]
    """False if the write had nothing to do. It is kept so that a late repeat does nothing."""
    by: Mapped[str]
    reason: Mapped[str]
    at: Mapped[datetime]
    made_at: Mapped[datetime | None]
    """The time on the sender's clock. With no signal, that may be days before `at`."""


class WithdrawnOpRow(db.Model):
    """An event that went with its import. A phone that still has it must not offer it back."""

    __tablename__ = "withdrawn_op"

    game_id: Mapped[str] = mapped_column(String(36), primary_key=True)
    op: Mapped[str] = mapped_column(String(64), primary_key=True)


class SlipRow(db.Model):
    """A slip. Its row stays, so that a late repeat does nothing and a receipt can tell of it."""

    __tablename__ = "slip"

    game_id: Mapped[str] = mapped_column(ForeignKey("game.id"), primary_key=True)
    op: Mapped[str] = mapped_column(String(64), primary_key=True)
    seat: Mapped[int]
    after: Mapped[str | None] = mapped_column(String(36))
    part: Mapped[dict[str, Any]] = mapped_column(JSON)
    is_replaced: Mapped[bool] = mapped_column(default=False)
    """It was withdrawn, a later slip took its place, or the round before it was undone."""
    round_id: Mapped[str | None] = mapped_column(String(36))
    """The round that was recorded next. The slip waits for as long as this is null."""


class GrantRow(db.Model):
    __tablename__ = "access_grant"

    token: Mapped[str] = mapped_column(String(32), primary_key=True)
    scope: Mapped[str]
    game_id: Mapped[str | None] = mapped_column(ForeignKey("game.id"))
    series_id: Mapped[str | None] = mapped_column(String(16))
    created_at: Mapped[datetime]
    revoked_at: Mapped[datetime | None]


class SavedRulesRow(db.Model):
    """House rules under a name. A game takes a copy, so a change here reaches no game."""

    __tablename__ = "saved_rules"
    __table_args__ = ({"sqlite_autoincrement": True},)  # An open editor may hold a deleted id.

    id: Mapped[int] = mapped_column(primary_key=True)
    name_key: Mapped[str] = mapped_column(unique=True)
    rules: Mapped[dict[str, Any]] = mapped_column(JSON)


class UploadRow(db.Model):
    """A file between its preview and its import, where any server process can find it."""

    __tablename__ = "upload"

    id: Mapped[str] = mapped_column(String(36), primary_key=True)
    name: Mapped[str]
    at: Mapped[datetime]
    content: Mapped[bytes]
    choices: Mapped[dict[str, str] | None] = mapped_column(JSON)
    """What the preview's form last said."""
    outcome: Mapped[dict[str, Any] | None] = mapped_column(JSON)
    """What the import did, so that a second tap or a reload is told the same."""


class ImportRow(db.Model):
    """What an import stored, so that it can be taken back."""

    __tablename__ = "past_import"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    at: Mapped[datetime]
    games: Mapped[dict[str, list[int]]] = mapped_column(JSON)
    """For each game, its last event before the import (0 if it was new) and after it."""
    rules: Mapped[list[dict[str, Any]]] = mapped_column(JSON)


class SheetRow(db.Model):
    """A sheet as one import saw it. Of the rows for one sheet, the latest has its answers."""

    __tablename__ = "sheet"

    id: Mapped[int] = mapped_column(primary_key=True)
    import_id: Mapped[int] = mapped_column(ForeignKey("past_import.id"))
    sheet_id: Mapped[str] = mapped_column(String(36))
    file_name: Mapped[str]
    outline: Mapped[dict[str, Any]] = mapped_column(JSON)
    answers: Mapped[dict[str, Any]] = mapped_column(JSON)


class SheetCopyRow(db.Model):
    """A game as one import found it on a sheet. Of the rows for one game, the latest counts."""

    __tablename__ = "sheet_copy"

    game_id: Mapped[str] = mapped_column(ForeignKey("game.id"), primary_key=True)
    import_id: Mapped[int] = mapped_column(ForeignKey("past_import.id"), primary_key=True)
    content: Mapped[dict[str, Any]] = mapped_column(JSON)
