"""Reads and writes each game's present state, which is a cache of the replay of its events."""

import hashlib
import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import load_only, selectinload

from scorekeeper.book import codec
from scorekeeper.book.database import batches, db
from scorekeeper.book.errors import UnknownGameError
from scorekeeper.book.models import GameRow, PlayerRow, RoundRow, SeatRow
from scorekeeper.formats.names import name_key, search_key
from scorekeeper.formats.values import Json
from scorekeeper.rules.game import Game
from scorekeeper.rules.game_stats import leaders, showings
from scorekeeper.rules.places import places
from scorekeeper.rules.stakes import balances
from scorekeeper.rules.standings import standings


@dataclass(frozen=True)
class StoredGame:
    id: str
    last_event: int
    version: int
    stamp: str
    game: Game
    series_id: str = ""


def new_stamp() -> str:
    return secrets.token_hex(8)


def series_id_of(game_id: str) -> str | None:
    """The id of a game's series. It is empty for no series, and None for no such game."""
    return db.session.scalar(select(GameRow.series_id).filter_by(id=game_id))


def head_of(game_id: str) -> tuple[int, str] | None:
    """The number of a game's last event, and its stamp."""
    query = select(GameRow.last_event, GameRow.stamp).filter_by(id=game_id)
    head = db.session.execute(query).first()
    return None if head is None else (head.last_event, head.stamp)


def poll(game_id: str) -> tuple[str, str] | None:
    """A game's stamp and its series' name. Whatever a phone shows of it changes one of these."""
    row = db.session.get(GameRow, game_id, options=[load_only(GameRow.stamp, GameRow.series)])
    return None if row is None else (row.stamp, row.series_name)


def rematches_of(game_id: str) -> Sequence[GameRow]:
    """The games that follow this one, the earliest first. Their rounds are not loaded."""
    columns = load_only(GameRow.finished, GameRow.binned, GameRow.series_id)
    query = select(GameRow).filter_by(follows=game_id).options(columns)
    return db.session.scalars(query.order_by(GameRow.started_at)).all()


def load(game_id: str) -> StoredGame:
    row = db.session.get(GameRow, game_id)
    if row is None:
        raise UnknownGameError
    return _stored_game(row)


def load_each(game_ids: Collection[str]) -> Iterator[StoredGame]:
    """The games in the order given. Unknown ids are passed over."""
    query = select(GameRow).options(selectinload(GameRow.seats), selectinload(GameRow.rounds))
    for batch in batches(game_ids):
        rows = {row.id: row for row in db.session.scalars(query.where(GameRow.id.in_(batch)))}
        yield from (_stored_game(rows[game_id]) for game_id in batch if game_id in rows)


def _stored_game(row: GameRow) -> StoredGame:
    names = [(seat.name, seat.former_names) for seat in row.seats]
    rounds = [codec.load_recorded(one.id, one.voided, one.state) for one in row.rounds]
    game = codec.load_game(row.state | {"series": row.series_name}, names, rounds)
    return StoredGame(row.id, row.last_event, row.version, row.stamp, game, row.series_id)


def save(
    row: GameRow, stored: StoredGame, before: Game | None, players: Mapping[str, PlayerRow]
) -> None:
    """Bring a game's rows up to date, inside a write.

    `before` is the game that they hold now, if any. `players` has everyone in it, by name key.
    """
    of_game, of_seats = summary_columns(stored.game)
    _set(
        row,
        is_stale=False,
        last_event=stored.last_event,
        version=stored.version,
        stamp=stored.stamp,
        **of_game,
    )

    seat_rows = {one.number: one for one in row.seats}
    for number in sorted(seat_rows.keys() - set(stored.game.seating)):
        row.seats.remove(seat_rows[number])
        db.session.flush()  # The same player may be seated again below.
    for number, columns in of_seats.items():
        seat = stored.game.seats[number]
        if number not in seat_rows:
            seat_rows[number] = SeatRow(number=number)
            row.seats.append(seat_rows[number])
        _set(seat_rows[number], name=seat.name, former_names=list(seat.former_names), **columns)
        seat_rows[number].player = players[name_key(seat.name)]

    round_rows = {one.id: one for one in row.rounds}
    old_rounds = {recorded.id: recorded for recorded in before.rounds} if before else {}
    for position, recorded in enumerate(stored.game.rounds):
        if recorded.id not in round_rows:
            round_rows[recorded.id] = RoundRow(id=recorded.id)
            row.rounds.append(round_rows[recorded.id])
        round_rows[recorded.id].position = position
        if recorded != old_rounds.get(recorded.id):
            state = codec.dump_recorded(recorded)
            _set(round_rows[recorded.id], voided=recorded.voided, state=state)


def _set(row: object, **columns: object) -> None:
    for column, value in columns.items():
        setattr(row, column, value)


def summary_columns(game: Game) -> tuple[Json, dict[int, Json]]:
    """The columns of a game's row and of each seat's, which spare lists reading its rounds."""
    result = standings(game)
    of_game = {
        "played_on": game.details.played_on,
        "binned": game.binned,
        "finished": result.outcome is not None,
        "rounds_counted": result.rounds_counted,
        "rules_name": game.rules.name,
        "scoring": hashlib.sha256(repr(game.rules.scoring).encode()).hexdigest()[:16],
        "series": game.series,
        "follows": game.follows,
        "disputed": bool(game.open_disputes),
        "search_text": search_key("\n".join(filter(None, _searchable(game)))),
        "state": codec.dump_game(game),
    }
    gains, ranks, in_front = balances(game, result), places(game, result), leaders(game, result)
    of_seats = {
        seat: {
            "total": result.final_totals[seat],
            "side_total": result.total_of(game.side_of(seat)),
            "rank": ranks.get(seat, 0),
            "won": seat in result.winners,
            "leads": seat in in_front,
            "balance": gains[seat],
            "team": game.seats[seat].team,
            **vars(showing),
        }
        for seat, showing in enumerate(showings(game, result))
        if seat in game.seating
    }
    return of_game, of_seats


def _searchable(game: Game) -> Iterator[str]:
    yield from (game.details.title, game.details.place)
    for recorded in game.live_rounds:
        yield recorded.entered.note
        yield from (entry.note for entry in recorded.entered.entries.values())
