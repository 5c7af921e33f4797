"""Lists of games, from their cached summaries alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, exists, select, tuple_
from sqlalchemy.orm import selectinload

from scorekeeper.book import codec
from scorekeeper.book.database import db
from scorekeeper.book.errors import UnknownGameError
from scorekeeper.book.models import GameRow, SeatRow
from scorekeeper.book.players import every_player
from scorekeeper.formats.names import search_key
from scorekeeper.rules.game import Details
from scorekeeper.rules.ruleset import Ruleset

AGE = (GameRow.played_on, GameRow.started_at, GameRow.id)


@dataclass(frozen=True)
class Summary:
    id: str
    version: int
    started_at: datetime
    details: Details
    rules: Ruleset
    rounds: int
    finished: bool
    totals: dict[str, int]
    """Each player's total by name, in seating order."""
    winners: list[str]
    disputed: bool


@dataclass(frozen=True)
class Filter:
    finished: bool | None = None
    binned: bool = False
    player_id: int | None = None
    rules_name: str | None = None
    since: str | None = None
    until: str | None = None
    words: str | None = None
    """Words to search for. Each must be somewhere in the title, place, notes or names."""

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        yield GameRow.binned == self.binned
        if self.finished is not None:
            yield GameRow.finished == self.finished
        if self.player_id is not None:
            yield _seats_one_of([self.player_id])
        if self.rules_name:
            yield GameRow.rules_name == self.rules_name
        if self.since:
            yield GameRow.played_on >= self.since
        if self.until:
            yield (GameRow.played_on <= self.until) & (GameRow.played_on != "")
        if self.words:
            names = {player.id: search_key(player.name) for player in every_player(binned=True)}
            for word in search_key(self.words).split():
                named = [player for player, name in names.items() if word in name]
                yield GameRow.search_text.contains(word, autoescape=True) | _seats_one_of(named)


def _seats_one_of(players: list[int]) -> ColumnElement[bool]:
    return exists().where(SeatRow.game_id == GameRow.id, SeatRow.player_id.in_(players))


def newest_games(limit: int, wanted: Filter, before: str | None = None) -> list[Summary]:
    """A page of games. `before` is the previous page's last id, so a new game shifts no page."""
    query = (
        select(GameRow)
        .options(selectinload(GameRow.seats))
        .where(*wanted.conditions())
        .order_by(*(column.desc() for column in AGE))
        .limit(limit)
    )
    if before is not None:
        last = db.session.execute(select(*AGE).where(GameRow.id == before)).first()
        if last is None:
            raise UnknownGameError
        query = query.where(tuple_(*AGE) < tuple(last))
    return [_summary(game) for game in db.session.scalars(query)]


def _summary(game: GameRow) -> Summary:
    seated = sorted(game.seats, key=lambda seat: game.state["seating"].index(seat.number))
    return Summary(
        id=game.id,
        version=game.version,
        started_at=game.started_at.replace(tzinfo=UTC),
        details=Details(**game.state["details"]),
        rules=codec.load_ruleset(game.state["rules"]),
        rounds=game.rounds_counted,
        finished=game.finished,
        totals={seat.name: seat.total for seat in seated},
        winners=[seat.name for seat in seated if seat.won],
        disputed=any(not dispute["settlement"] for dispute in game.state["disputes"]),
    )


def every_game_id() -> list[str]:
    """The ids of all games, oldest first, including those in the bin."""
    return list(db.session.scalars(select(GameRow.id).order_by(*AGE)))


def rules_played(*, binned: bool) -> list[str]:
    query = select(GameRow.rules_name).filter_by(binned=binned).distinct()
    return sorted(db.session.scalars(query))
