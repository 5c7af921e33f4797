"""Lists of games, from their cached summaries alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, select, tuple_
from sqlalchemy.orm import aliased, selectinload

from scorekeeper.book import codec
from scorekeeper.book.database import db
from scorekeeper.book.errors import UnknownGameError
from scorekeeper.book.models import GameRow, SeatRow, SeriesRow
from scorekeeper.book.players import every_player
from scorekeeper.formats.names import search_key
from scorekeeper.rules.game import Details
from scorekeeper.rules.limits import MAX_PLAYERS
from scorekeeper.rules.ruleset import Ruleset

AGE = (GameRow.played_on, GameRow.started_at, GameRow.id)
# A filter is also used in queries that read the seats themselves.
_SEAT, _OTHER = aliased(SeatRow), aliased(SeatRow)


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
    leaders: list[str]
    places: dict[str, int]
    disputed: bool
    series: str
    series_id: str
    scorers: list[str]
    """Those who count in the standings, once the game is finished."""
    balances: dict[str, int]
    teams: list[list[str]]
    follows: str
    sides: dict[tuple[str, ...], int]
    """The total of each team, or of each player alone: by place, and until then by seating."""


@dataclass(frozen=True)
class Filter:
    finished: bool | None = None
    binned: bool = False
    series_id: str | None = None
    player_ids: Sequence[int] = ()
    """Players who all sat in the game."""
    scorer_id: int | None = None
    winner_id: int | None = None
    rival_ids: tuple[int, int] | None = None
    """Two players who both scored, and were not partners."""
    partner_ids: tuple[int, int] | None = None
    rules_names: Sequence[str] = ()
    """The spellings of one ruleset's name."""
    since: str | None = None
    until: str | None = None
    words: str | None = None
    """Words to search for. Each must be somewhere in the title, place, series, notes or names."""

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        yield GameRow.binned == self.binned
        if self.finished is not None:
            yield GameRow.finished == self.finished
        if self.series_id:
            yield GameRow.series_id == self.series_id
        yield from (_seats_one_of([player]) for player in self.player_ids)
        if self.scorer_id:
            yield _seats_one_of([self.scorer_id], _SEAT.rounds_played > 0)
        if self.winner_id:
            yield _seats_one_of([self.winner_id], _SEAT.rounds_played > 0, _SEAT.won)
        if self.rival_ids:
            yield _has_pair(self.rival_ids, _SEAT.team.is_(None) | (_SEAT.team != _OTHER.team))
        if self.partner_ids:
            yield _has_pair(self.partner_ids, _SEAT.team == _OTHER.team)
        if self.rules_names:
            yield GameRow.rules_name.in_(self.rules_names)
        if self.since:
            yield GameRow.played_on >= self.since
        if self.until:
            yield (GameRow.played_on <= self.until) & (GameRow.played_on != "")
        if self.words:
            names = {player.id: search_key(player.name) for player in every_player(binned=True)}
            series = {row.id: search_key(row.name) for row in db.session.scalars(select(SeriesRow))}
            for word in search_key(self.words).split():
                named = [player for player, name in names.items() if word in name]
                yield (
                    GameRow.search_text.contains(word, autoescape=True)
                    | _seats_one_of(named)
                    | GameRow.series_id.in_([key for key, name in series.items() if word in name])
                )


def _seats_one_of(players: list[int], *conditions: Any) -> ColumnElement[bool]:
    return GameRow.id.in_(select(_SEAT.game_id).where(_SEAT.player_id.in_(players), *conditions))


def _has_pair(players: tuple[int, int], relation: ColumnElement[bool]) -> ColumnElement[bool]:
    is_other = (_OTHER.game_id == _SEAT.game_id) & (_OTHER.player_id == players[1])
    both_scored = (_SEAT.rounds_played > 0) & (_OTHER.rounds_played > 0)
    return _seats_one_of([players[0]], is_other, both_scored, relation)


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
    teams = {seat.team for seat in seated if seat.team is not None}
    by_place = sorted(seated, key=lambda seat: seat.rank or MAX_PLAYERS + 1)

    def side_of(seat: SeatRow) -> tuple[str, ...]:
        if seat.team is None:
            return (seat.name,)
        return tuple(other.name for other in seated if other.team == seat.team)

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
        leaders=[seat.name for seat in seated if seat.leads],
        places={seat.name: seat.rank for seat in seated if seat.rank},
        disputed=game.disputed,
        series=game.series_name,
        series_id=game.series_id,
        scorers=[seat.name for seat in seated if seat.rounds_played],
        teams=[[s.name for s in seated if s.team == team] for team in sorted(teams)],
        follows=game.follows,
        sides={side_of(seat): seat.side_total for seat in by_place},
        balances={seat.name: seat.balance for seat in seated if seat.balance},
    )


def every_game_id() -> list[str]:
    """The ids of all games, oldest first, including those in the bin."""
    return list(db.session.scalars(select(GameRow.id).order_by(*AGE)))


def ids_of(wanted: Filter) -> list[str]:
    return list(db.session.scalars(select(GameRow.id).where(*wanted.conditions())))


def stamps_of(wanted: Filter) -> list[str]:
    return sorted(db.session.scalars(select(GameRow.stamp).where(*wanted.conditions())))


def rules_played(wanted: Filter) -> list[str]:
    query = select(GameRow.rules_name).where(*wanted.conditions()).distinct()
    return sorted(db.session.scalars(query))
