"""Lists of games, from their cached summaries alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select, tuple_

from scorekeeper.book import codec
from scorekeeper.book.database import db
from scorekeeper.book.errors import UnknownGameError
from scorekeeper.book.models import GameRow, SeatRow
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.game_file import Details
from scorekeeper.rules.ruleset import Ruleset

_AGE = (GameRow.played_on, GameRow.started_at, GameRow.id)


@dataclass(frozen=True)
class Summary:
    id: str
    version: int
    details: Details
    rules: Ruleset
    rounds: int
    finished: bool
    totals: dict[str, int]
    """In seating order."""
    winners: list[str]
    disputed: bool


def newest_games(
    limit: int,
    *,
    before: str | None = None,
    finished: bool | None = None,
    played_on: date | None = None,
) -> list[Summary]:
    """`before` is the last game of the previous page, so that a new game shifts no page."""
    query = select(GameRow).order_by(*(column.desc() for column in _AGE)).limit(limit)
    if before is not None:
        last = db.session.execute(select(*_AGE).where(GameRow.id == before)).first()
        if last is None:
            raise UnknownGameError
        query = query.where(tuple_(*_AGE) < tuple(last))
    if finished is not None:
        query = query.where(GameRow.finished == finished)
    if played_on is not None:
        query = query.where(GameRow.played_on == played_on)
    return _summaries(db.session.scalars(query).all())


def _summaries(games: Sequence[GameRow]) -> list[Summary]:
    seats: dict[str, dict[int, SeatRow]] = defaultdict(dict)
    for seat in db.session.scalars(select(SeatRow).where(SeatRow.game_id.in_(g.id for g in games))):
        seats[seat.game_id][seat.number] = seat
    summaries = []
    for game in games:
        seated = [seats[game.id][number] for number in game.state["seating"]]
        summaries.append(
            Summary(
                id=game.id,
                version=game.version,
                details=Details(game.title, game.place, game.played_on),
                rules=codec.load_ruleset(game.state["rules"]),
                rounds=game.rounds_counted,
                finished=game.finished,
                totals={seat.name: seat.total for seat in seated},
                winners=[seat.name for seat in seated if seat.won],
                disputed=any(not dispute["settlement"] for dispute in game.state["disputes"]),
            )
        )
    return summaries


def wins_that_day(stored: StoredGame) -> dict[str, int]:
    """How many games each of this game's players won on its day, this one included."""
    wins = (
        select(SeatRow.player_id, func.count().label("wins"))
        .join(GameRow)
        .where(SeatRow.won, GameRow.played_on == stored.details.played_on)
        .where(GameRow.rounds_counted > 0)
        .group_by(SeatRow.player_id)
        .subquery()
    )
    query = (
        select(SeatRow.number, wins.c.wins)
        .outerjoin(wins, wins.c.player_id == SeatRow.player_id)
        .where(SeatRow.game_id == stored.id)
    )
    by_seat = {seat: count or 0 for seat, count in db.session.execute(query)}
    return {stored.game.names[seat]: by_seat[seat] for seat in stored.game.seating}
