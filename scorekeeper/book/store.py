"""Reads and writes the cached state of a game."""

from dataclasses import dataclass

from sqlalchemy import insert, select, update

from scorekeeper.book import codec
from scorekeeper.book.database import db
from scorekeeper.book.errors import UnknownGameError
from scorekeeper.book.models import GameRow, RoundRow, SeatRow
from scorekeeper.book.players import player_for
from scorekeeper.formats.game_file import Details
from scorekeeper.formats.values import Json
from scorekeeper.rules.game import Game
from scorekeeper.rules.standings import Standings, standings


@dataclass(frozen=True)
class StoredGame:
    id: str
    version: int
    details: Details
    game: Game


def version_of(game_id: str) -> int | None:
    return db.session.scalar(select(GameRow.version).where(GameRow.id == game_id))


def load(game_id: str) -> StoredGame:
    row = db.session.get(GameRow, game_id)
    if row is None:
        raise UnknownGameError
    names = db.session.execute(
        select(SeatRow.name, SeatRow.former_names)
        .where(SeatRow.game_id == game_id)
        .order_by(SeatRow.number)
    )
    rounds = db.session.execute(
        select(RoundRow.id, RoundRow.voided, RoundRow.state)
        .where(RoundRow.game_id == game_id)
        .order_by(RoundRow.position)
    )
    game = codec.load_game(
        row.state,
        [(name, former_names) for name, former_names in names],
        [codec.load_recorded(*recorded) for recorded in rounds],
    )
    return StoredGame(game_id, row.version, Details(row.title, row.place, row.played_on), game)


def save(stored: StoredGame, before: Game | None, **new_game_columns: object) -> None:
    """Write what differs from `before`, which is None for a game that is not stored yet."""
    game, result = stored.game, standings(stored.game)
    columns: Json = {
        "title": stored.details.title,
        "place": stored.details.place,
        "played_on": stored.details.played_on,
        "version": stored.version,
        "state": codec.dump_game(game),
        "preset": game.rules.preset,
        "rounds_counted": result.rounds_counted,
        "finished": result.outcome is not None,
    }
    if before is None:
        db.session.execute(insert(GameRow), [{"id": stored.id, **columns, **new_game_columns}])
    else:
        db.session.execute(update(GameRow), [{"id": stored.id, **columns}])
    _save_seats(stored, result, len(before.seats) if before else 0)
    _save_rounds(stored, before)


def _save_seats(stored: StoredGame, result: Standings, seated: int) -> None:
    rows: list[Json] = [
        {
            "game_id": stored.id,
            "number": number,
            "total": result.totals[number],
            "won": number in result.winners,
        }
        for number in range(len(stored.game.seats))
    ]
    if seated:
        db.session.execute(update(SeatRow), rows[:seated])
    for row, seat in zip(rows[seated:], stored.game.seats[seated:], strict=True):
        row.update(player_id=player_for(seat.name), name=seat.name, former_names=[])
        db.session.execute(insert(SeatRow), [row])


def _save_rounds(stored: StoredGame, before: Game | None) -> None:
    old = {
        recorded.id: (at, recorded) for at, recorded in enumerate(before.rounds if before else ())
    }
    added: list[Json] = []
    changed: list[Json] = []
    for position, recorded in enumerate(stored.game.rounds):
        if old.get(recorded.id) != (position, recorded):
            (changed if recorded.id in old else added).append(
                {
                    "game_id": stored.id,
                    "id": recorded.id,
                    "position": position,
                    "voided": recorded.voided,
                    "state": codec.dump_recorded(recorded),
                }
            )
    if added:
        db.session.execute(insert(RoundRow), added)
    if changed:
        db.session.execute(update(RoundRow), changed)
