"""Players' records, from the figures that are cached with each seat of a finished game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import aliased

from scorekeeper.book import codec
from scorekeeper.book.database import db
from scorekeeper.book.listing import AGE, Filter
from scorekeeper.book.models import GameRow, PlayerRow, SeatRow
from scorekeeper.rules.ruleset import Ruleset

Key = TypeVar("Key")

_COUNTS = SeatRow.rounds_played > 0
_OTHER = aliased(SeatRow)


@dataclass(frozen=True)
class Tally:
    games: int
    wins: int
    went_out: int
    outs_known: int


@dataclass(frozen=True)
class Record:
    figure: int
    game_id: str
    played_on: str


@dataclass(frozen=True)
class Rivalry:
    other: PlayerRow
    games: int
    ahead: int
    behind: int


@dataclass(frozen=True)
class Partnership:
    partner: PlayerRow
    games: int
    wins: int


@dataclass(frozen=True)
class UnderRules:
    rules: Ruleset
    games: int
    wins: int
    rounds: int
    points: int
    best_round: Record
    comeback: Record | None
    held: int
    hands_known: int


@dataclass(frozen=True)
class Career:
    tally: Tally
    current_streak: Record | None
    longest_streak: Record | None
    """In both streaks, the record's game is the last win of the streak."""
    rivalries: list[Rivalry]
    partnerships: list[Partnership]
    by_rules: list[UnderRules]


def showings_in(wanted: Filter, *player_ids: int) -> Sequence[Any]:
    """Each seat that counts in these games, oldest first: everyone's, or only these players'."""
    of_game = (GameRow.played_on, GameRow.rules_name, GameRow.scoring)
    query = select(*SeatRow.__table__.columns, *of_game).join(GameRow)
    if player_ids:
        query = query.where(SeatRow.player_id.in_(player_ids))
    return db.session.execute(query.where(_COUNTS, *wanted.conditions()).order_by(*AGE)).all()


def by_game(seats: Sequence[Any]) -> Iterator[list[Any]]:
    return (list(of_game) for _, of_game in groupby(seats, lambda seat: seat.game_id))


def career(player: PlayerRow, wanted: Filter) -> Career:
    games = showings_in(wanted, player.id)
    streaks = [
        Record(len(wins), wins[-1].game_id, wins[-1].played_on)
        for won, run in groupby(games, lambda game: game.won)
        if won and (wins := list(run))
    ]
    sums = (sum(getattr(game, key) for game in games) for key in ("won", "went_out", "outs_known"))
    return Career(
        tally=Tally(len(games), *sums),
        current_streak=streaks[-1] if games and games[-1].won else None,
        longest_streak=max(streaks, key=lambda streak: streak.figure, default=None),
        rivalries=_rivalries(player, wanted),
        partnerships=_partnerships(player, wanted),
        by_rules=_by_rules(games),
    )


def _count(condition: Any) -> ColumnElement[int]:
    return func.sum(case((condition, 1), else_=0))


def _rivalries(player: PlayerRow, wanted: Filter) -> list[Rivalry]:
    results = (_count(SeatRow.rank < _OTHER.rank), _count(SeatRow.rank > _OTHER.rank))
    are_apart = SeatRow.team.is_(None) | (SeatRow.team != _OTHER.team)
    return [Rivalry(*row) for row in _with_each_other(player, wanted, are_apart, *results)]


def _partnerships(player: PlayerRow, wanted: Filter) -> list[Partnership]:
    rows = _with_each_other(player, wanted, SeatRow.team == _OTHER.team, _count(SeatRow.won))
    return [Partnership(*row) for row in rows]


def _with_each_other(player: PlayerRow, wanted: Filter, which: Any, *figures: Any) -> Sequence[Any]:
    """For each other player, how many games the two played, and then these figures."""
    query = (
        select(PlayerRow, func.count(), *figures)
        .select_from(SeatRow)
        .join(GameRow, GameRow.id == SeatRow.game_id)
        .join(_OTHER, (_OTHER.game_id == SeatRow.game_id) & (_OTHER.number != SeatRow.number))
        .join(PlayerRow, PlayerRow.id == _OTHER.player_id)
        .where(SeatRow.player_id == player.id, _COUNTS, _OTHER.rounds_played > 0, which)
        .where(*wanted.conditions())
        .group_by(PlayerRow.id)
        .order_by(func.count().desc(), PlayerRow.name_key)
    )
    return db.session.execute(query).all()


def rules_of(game_ids: Mapping[Key, str]) -> dict[Key, Ruleset]:
    """The rules of each of these games, under the same key as its id."""
    query = select(GameRow.id, GameRow.state).where(GameRow.id.in_(game_ids.values()))
    states = dict(db.session.execute(query).all())
    return {key: codec.load_ruleset(states[one]["rules"]) for key, one in game_ids.items()}


def _by_rules(games: Sequence[Any]) -> list[UnderRules]:
    groups = defaultdict(list)
    for game in games:
        groups[game.rules_name.lower(), game.scoring].append(game)
    rules = rules_of({key: group[-1].game_id for key, group in groups.items()})
    found = [_under(rules[key], group) for key, group in groups.items()]
    return sorted(found, key=lambda under: -under.games)


def _under(rules: Ruleset, games: Sequence[Any]) -> UnderRules:
    best = max(games, key=lambda game: game.best_round * rules.direction)
    comeback = max(games, key=lambda game: game.comeback)
    return UnderRules(
        rules=rules,
        games=len(games),
        wins=sum(game.won for game in games),
        rounds=sum(game.rounds_played for game in games),
        points=sum(game.points for game in games),
        best_round=Record(best.best_round, best.game_id, best.played_on),
        comeback=(
            Record(comeback.comeback, comeback.game_id, comeback.played_on)
            if comeback.comeback
            else None
        ),
        held=sum(game.held for game in games),
        hands_known=sum(game.hands_known for game in games),
    )
